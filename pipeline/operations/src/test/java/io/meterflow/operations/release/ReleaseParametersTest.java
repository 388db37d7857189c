package io.meterflow.operations.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.runtime.settings.Settings;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleaseParametersTest {
  private final Configuration cluster = new Configuration();

  @Test
  void stepsGetTokensForEveryNameNodeThatTheyUse() {
    cluster.set("fs.defaultFS", "viewfs://mounts");
    cluster.set("hbase.rootdir", "hdfs://tables:8020/hbase");
    cluster.set("mapreduce.job.hdfs-servers", "hdfs://own");
    Settings settings =
        Settings.DEFAULTS
            .with("meterflow.finder.tree", "hdfs://events/a b")
            .with("meterflow.scratch", "/scratch");
    assertThat(ReleaseParameters.fileSystems(new Path("hdfs://root/meterflow"), settings, cluster))
        .isEqualTo("viewfs://mounts,hdfs://root,hdfs://tables:8020,hdfs://events,hdfs://own");
  }

  @Test
  void oozieIsNotAskedForAnObjectStore() {
    cluster.set("fs.defaultFS", "hdfs://main");
    cluster.set("hbase.rootdir", "s3://bucket/hbase");
    assertThat(
            ReleaseParameters.fileSystems(
                new Path("hdfs://main/meterflow"), Settings.DEFAULTS, cluster))
        .isEqualTo("hdfs://main");
  }

  @Test
  void aResourceManagerMayBeGivenByItsHostAlone() {
    cluster.set("yarn.resourcemanager.ha.rm-ids", "one,two");
    cluster.set("yarn.resourcemanager.hostname.one", "first");
    assertThat(ReleaseParameters.resourceManager(cluster)).isEqualTo("first:8032");
    cluster.set("yarn.resourcemanager.address.one", "first:8050");
    assertThat(ReleaseParameters.resourceManager(cluster)).isEqualTo("first:8050");
  }

  @Test
  void onlyAJavaThatStartsWithItGetsTheOptionForASecurityManager(@TempDir java.nio.file.Path home)
      throws Exception {
    var program = Files.createDirectory(home.resolve("bin")).resolve("java");
    for (int status = 0; status < 2; status++) {
      Files.writeString(program, "#!/bin/sh\necho banner; exit " + status)
          .toFile()
          .setExecutable(true);
      // A NodeManager wraps the command in the same way.
      ProcessBuilder container =
          new ProcessBuilder(
              "bash", "-c", "exec bash -c \"echo " + ReleaseParameters.SECURITY_MANAGER + "\"");
      container.environment().put("JAVA_HOME", home.toString());
      assertThat(container.start().getInputStream())
          .hasContent(status == 0 ? "-Djava.security.manager=allow" : "\n");
    }
  }
}
