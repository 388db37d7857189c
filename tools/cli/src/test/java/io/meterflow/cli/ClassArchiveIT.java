package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive of classes from which Java starts sooner. No state of it may stop a command. */
class ClassArchiveIT {
  private static final Path CHECKOUT = Path.of(System.getProperty("meterflow.checkout"));

  @TempDir Path folder;

  /** Returns whether the run took Meterflow's classes from an archive. */
  private boolean run() throws Exception {
    Shell.Exit exit =
        Shell.in(folder, folder.resolve("no-sandbox"))
            .with(
                "METERFLOW_OPTS",
                "-XX:TieredStopAtLevel=1 -Xlog:class+load:file=loaded.txt::filecount=0")
            .run(
                List.of(
                    "bash", "package/bin/meterflow", "loader", "count", "package/bin/meterflow"));
    assertThat(exit.succeeded()).contains("lines");
    assertThat(exit.err()).isEmpty();
    assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("hs_err"));
    return Files.readString(folder.resolve("loaded.txt")).contains("cli.Meterflow source: shared");
  }

  private Path archive() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("logs"))) {
      return files.filter(file -> file.endsWith("loader.jsa")).findAny().orElseThrow();
    }
  }

  private static void replace(Path file, byte[] bytes) throws IOException {
    Files.deleteIfExists(file);
    Files.write(file, bytes);
  }

  @Test
  void aDamagedOrHalfWrittenOneIsLeftAsideAndMadeAgain() throws Exception {
    Path home = folder.resolve("package");
    Files.copy(
        CHECKOUT.resolve("bin/meterflow"),
        Files.createDirectories(home.resolve("bin")).resolve("meterflow"));
    Files.createSymbolicLink(
        Files.createDirectory(home.resolve("tools")).resolve("cli"),
        CHECKOUT.resolve("tools/cli/target"));
    assertThat(run()).isFalse();
    assertThat(run()).isTrue();
    Path archive = archive();
    byte[] whole = Files.readAllBytes(archive);
    byte[] cut = Arrays.copyOf(whole, whole.length / 2);
    byte[] holed = whole.clone();
    Arrays.fill(holed, whole.length / 4, whole.length / 2, (byte) 0);

    for (byte[] damaged : List.of(cut, holed)) {
      replace(archive, damaged);
      // What a run leaves that is killed as it exits. No process has this number.
      replace(Path.of(archive + ".draft-99999999"), damaged);
      assertThat(run()).isFalse();
      assertThat(run()).isTrue();
      assertThat(archive.getParent().toFile().list()).containsOnly("loader.jsa", "loader.jsa.seal");
    }
  }
}
