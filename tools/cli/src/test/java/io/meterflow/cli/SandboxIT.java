package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.runtime.cluster.Cluster;
import io.meterflow.runtime.cluster.SandboxFolder;
import io.meterflow.runtime.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxIT {
  private static final SandboxFolder SANDBOX = TestSandbox.folder();
  private static final String ZOOKEEPER_PORT = "hbase.zookeeper.property.clientPort";

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void openShell() {
    shell = Shell.in(folder, SANDBOX.root());
  }

  @Test
  void upAgainChangesNothing() throws Exception {
    ProcessHandle server = SANDBOX.server().orElseThrow();
    assertThat(shell.meterflow("sandbox up").succeeded())
        .isEqualTo(shell.meterflow("sandbox status").succeeded())
        .contains("is running", TestSandbox.conf().get("fs.defaultFS"));
    assertThat(SANDBOX.server()).contains(server);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(SANDBOX.root())))
        .isEqualTo("rwx------");
  }

  @Test
  void listensOnLoopbackOnly() throws Exception {
    assertThat(Listeners.of(shell, List.of(SANDBOX.server().orElseThrow())))
        .contains("127.0.0.1:" + TestSandbox.conf().get("mapreduce.shuffle.port"))
        .allMatch(address -> address.startsWith("127.0.0.1:"));
  }

  @Test
  void fsIsHadoopsFileShell() throws Exception {
    Files.writeString(folder.resolve("note.txt"), "hello");
    shell.meterflow("fs -put note.txt /a.b=c").succeeded();
    assertThat(shell.meterflow("fs -ls -h /").succeeded()).contains("/a.b=c", "/hbase");
    assertThat(shell.meterflow("fs -cat a.b=c").err()).contains("`a.b=c': No such file");
    assertThat(shell.meterflow("fs -nonsense").refused()).contains("Unknown command");
    Shell asCluster =
        Shell.in(folder, folder.resolve("absent")).with("HADOOP_CONF_DIR", SANDBOX.conf());
    assertThat(asCluster.meterflow("fs -cat /a.b=c")).isEqualTo(new Shell.Exit(0, "hello", ""));
  }

  @Test
  void addressesOutlastHBasesDefaultsAndJobXml() throws Exception {
    Configuration conf = TestSandbox.conf();
    String port = conf.get(ZOOKEEPER_PORT);
    assertThat(port).isNotNull().isNotEqualTo("2181");
    ByteArrayOutputStream jobXml = new ByteArrayOutputStream();
    HBaseConfiguration.addHbaseResources(conf).writeXml(jobXml);
    Configuration task = new Configuration(false);
    task.addResource(new ByteArrayInputStream(jobXml.toByteArray()));
    assertThat(conf.get(ZOOKEEPER_PORT)).isEqualTo(port);
    assertThat(HBaseConfiguration.addHbaseResources(task).get(ZOOKEEPER_PORT)).isEqualTo(port);
  }

  @Test
  void settingsOutrankTheSandboxAndCanNameAnotherCluster() {
    Cluster sandbox =
        Cluster.find(
            new Configuration(), Settings.DEFAULTS.with("mapreduce.framework.name", "local"));
    assertThat(Cluster.isSandbox(sandbox.conf())).isTrue();
    assertThat(sandbox.conf().get("mapreduce.framework.name")).isEqualTo("local");
    Cluster other =
        Cluster.find(
            new Configuration(), Settings.DEFAULTS.with("hbase.zookeeper.quorum", "127.0.0.1"));
    assertThat(Cluster.isSandbox(other.conf())).isFalse();
    assertThat(other.conf().get("fs.defaultFS")).isEqualTo(FileSystem.DEFAULT_FS);
  }
}
