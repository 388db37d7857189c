package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A disk in memory. Tests that need one are skipped where they may not mount it. */
record SmallDisk(Path root) implements AutoCloseable {
  static SmallDisk mount(Path root) throws IOException {
    Files.createDirectories(root);
    assumeTrue(
        run("mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", root.toString()),
        "Cannot mount a tmpfs");
    return new SmallDisk(root);
  }

  /** Fills it until that many bytes are free. */
  void leave(long bytes) throws IOException {
    Path ballast = root.resolve("ballast");
    Files.deleteIfExists(ballast);
    Files.write(ballast, new byte[(int) (root.toFile().getUsableSpace() - bytes)]);
  }

  /** Lets it take only that many more files and folders. */
  void leaveNames(int names) throws IOException {
    try (Stream<Path> taken = Files.walk(root)) {
      assertThat(
              run("mount", "-o", "remount,nr_inodes=" + (taken.count() + names), root.toString()))
          .isTrue();
    }
  }

  void setWritable(boolean writable) throws IOException {
    assertThat(run("mount", "-o", writable ? "remount,rw" : "remount,ro", root.toString()))
        .isTrue();
  }

  private static boolean run(String... command) throws IOException {
    return new ProcessBuilder(command).start().onExit().join().exitValue() == 0;
  }

  @Override
  public void close() throws IOException {
    assertThat(run("umount", "--lazy", root.toString())).isTrue();
  }
}
