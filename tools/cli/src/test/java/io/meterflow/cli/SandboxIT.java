package io.meterflow.cli;

import static org.apache.hadoop.hbase.util.Bytes.toBytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.runtime.Background;
import io.meterflow.runtime.cluster.Cluster;
import io.meterflow.runtime.cluster.SandboxFolder;
import io.meterflow.runtime.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.compress.Compression.Algorithm;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxIT {
  private static final SandboxFolder SANDBOX = TestSandbox.folder();
  private static final TableName TABLE = TableName.valueOf("kept");
  private static final List<Algorithm> CODECS = List.of(Algorithm.LZ4, Algorithm.SNAPPY);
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

  @Test
  void dataOutlastsAKillTakenPortsAndARestart() throws Exception {
    Files.writeString(folder.resolve("kept.txt"), "kept");
    shell.meterflow("fs -put kept.txt /kept.txt").succeeded();
    try (Connection hbase = connect();
        Admin admin = hbase.getAdmin()) {
      TableDescriptorBuilder table = TableDescriptorBuilder.newBuilder(TABLE);
      for (Algorithm codec : CODECS) {
        table.setColumnFamily(
            ColumnFamilyDescriptorBuilder.newBuilder(toBytes(codec.name()))
                .setCompressionType(codec)
                .build());
      }
      admin.createTable(table.build());
      put(hbase, "flushed");
      admin.flush(TABLE);
      put(hbase, "only in the log");
    }
    int port = FileSystem.getDefaultUri(TestSandbox.conf()).getPort();

    ProcessHandle server = SANDBOX.server().orElseThrow();
    server.destroyForcibly();
    assertThat(shell.meterflow("sandbox status").out()).contains("is not running");
    try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      List<String> twoAtOnce = Background.map(List.of(1, 2), unused -> up());
      assertThat(twoAtOnce)
          .allMatch(out -> out.contains("is running") && !out.contains(":" + port))
          .filteredOn(out -> out.contains("Starting"))
          .hasSize(1);
    }
    assertKept();

    assertThat(shell.meterflow("sandbox down").succeeded()).contains("has stopped");
    assertThat(SANDBOX.server()).isEmpty();
    up();
    assertKept();
  }

  private String up() throws IOException {
    try {
      return shell.meterflow("sandbox up").succeeded();
    } catch (InterruptedException interrupted) {
      throw new IOException(interrupted);
    }
  }

  private static Connection connect() throws IOException {
    return ConnectionFactory.createConnection(
        HBaseConfiguration.addHbaseResources(TestSandbox.conf()));
  }

  private static void put(Connection hbase, String row) throws IOException {
    try (Table table = hbase.getTable(TABLE)) {
      for (Algorithm codec : CODECS) {
        table.put(
            new Put(toBytes(row)).addColumn(toBytes(codec.name()), toBytes("q"), toBytes(row)));
      }
    }
  }

  private void assertKept() throws Exception {
    assertThat(shell.meterflow("fs -cat /kept.txt").succeeded()).isEqualTo("kept");
    try (Connection hbase = connect();
        Table table = hbase.getTable(TABLE)) {
      for (String row : List.of("flushed", "only in the log")) {
        for (Algorithm codec : CODECS) {
          assertThat(table.get(new Get(toBytes(row))).getValue(toBytes(codec.name()), toBytes("q")))
              .isEqualTo(toBytes(row));
        }
      }
    }
  }
}
