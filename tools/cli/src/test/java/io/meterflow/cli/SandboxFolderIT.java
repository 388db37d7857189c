package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands do where no sandbox is running. */
class SandboxFolderIT {
  @TempDir Path folder;

  @Test
  void leavesAFolderThatIsNoSandboxAlone() throws Exception {
    Path precious = Files.createDirectories(folder.resolve("mine/data")).resolve("readings.csv");
    Files.writeString(precious, "kept");
    for (String action : List.of("up", "down", "reset")) {
      assertThat(Shell.in(folder, folder.resolve("mine")).meterflow("sandbox", action).refused())
          .contains("is not a sandbox", "METERFLOW_SANDBOX");
    }
    assertThat(precious).hasContent("kept");
    assertThat(folder.resolve("mine").toFile().list()).containsExactly("data");
  }

  @Test
  void resetSparesAStrangersProcessAndTheUsersFiles() throws Exception {
    Path sandbox = Files.createDirectory(folder.resolve("sandbox"));
    Files.createFile(sandbox.resolve(".meterflow-sandbox"));
    Files.createFile(sandbox.resolve("server.ready"));
    Files.createFile(sandbox.resolve("notes.txt"));
    Path outside =
        Files.createFile(Files.createDirectory(folder.resolve("outside")).resolve("file"));
    Files.createSymbolicLink(
        Files.createDirectory(sandbox.resolve("data")).resolve("link"), outside.getParent());
    Files.createSymbolicLink(sandbox.resolve("logs"), outside.getParent());
    Process stranger = new ProcessBuilder("sleep", "600").start();
    try {
      Files.writeString(sandbox.resolve("server.pid"), stranger.pid() + "\n");
      Shell shell = Shell.in(folder, sandbox);
      assertThat(shell.meterflow("sandbox status").status()).isEqualTo(1);
      shell.meterflow("sandbox reset").succeeded();
      assertThat(stranger.isAlive()).isTrue();
    } finally {
      stranger.destroy();
    }
    assertThat(sandbox.toFile().list())
        .containsExactlyInAnyOrder(".meterflow-sandbox", "notes.txt");
    assertThat(outside).exists();
  }

  @Test
  void refusesAPathThatYarnCannotUse() throws Exception {
    Path spaced = folder.resolve("my sandbox");
    assertThat(Shell.in(folder, spaced).meterflow("sandbox up").refused()).contains("no spaces");
    assertThat(spaced).doesNotExist();
  }

  @Test
  void commandsSayHowToGetACluster() throws Exception {
    Shell shell = Shell.in(folder, folder.resolve("absent"));
    assertThat(shell.meterflow("fs -ls /").refused()).contains("meterflow sandbox up");
    assertThat(shell.meterflow("aggregate --yarn --readings a.csv --out out").refused())
        .contains("meterflow sandbox up");
    assertThat(shell.with("HADOOP_CONF_DIR", folder).meterflow("fs -ls /").refused())
        .contains("HADOOP_CONF_DIR", "core-site.xml");
    assertThat(shell.meterflow("fs hbase.zookeeper.quorum=127.0.0.1 -ls /").refused())
        .contains("fs.defaultFS");
  }
}
