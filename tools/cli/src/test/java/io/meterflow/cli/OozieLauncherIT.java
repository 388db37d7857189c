package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Steps in a launcher that is not set up as the client is. */
class OozieLauncherIT {
  @Test
  void aStepIgnoresTheConfigurationFoldersOfItsNodeManager(@TempDir Path folder) throws Exception {
    TestPipeline pipeline = new TestPipeline("launcher", folder);
    pipeline.deploy(
        "oozie.launcher.env=HADOOP_CONF_DIR=/absent:HBASE_CONF_DIR=/absent",
        "mapreduce.framework.name=yarn");
    Path loads = Files.write(folder.resolve("loads.csv"), List.of("0,5,0,0,0,10", "1,5,1,0,0,20"));
    pipeline.run("stage plug-outliers --day 2024-05-02 --files", loads).succeeded();

    assertThat(pipeline.run("submit plug-outliers --day 2024-05-02 --wait").succeeded())
        .containsPattern("2024-05-02 +done");
  }
}
