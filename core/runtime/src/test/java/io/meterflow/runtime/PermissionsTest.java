package io.meterflow.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.meterflow.runtime.job.PlainLocalFileSystem;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.OutputKind;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On the local disk. PermissionsIT has HDFS. */
class PermissionsTest {
  @TempDir Path parent;
  private final Configuration conf = new Configuration();
  private Path out;

  @BeforeEach
  void install() {
    PlainLocalFileSystem.install(conf);
    out = parent.resolve("out");
  }

  private static int mode(Path path) throws IOException {
    return (int) Files.getAttribute(path, "unix:mode") & 07777;
  }

  private void assertDraftIsPrivate() throws IOException {
    assertThat(mode(parent.toFile().listFiles(File::isHidden)[0].toPath()) & 0777).isEqualTo(0700);
  }

  private void publish() throws IOException {
    try (OutputFolder folder =
        OutputFolder.open(OutputKind.AGGREGATES, UserPaths.resolve(out.toString(), conf), conf)) {
      try (OutputStream text = folder.create("rankings.csv")) {
        text.write('n');
      }
      assertDraftIsPrivate();
      folder.publish();
    }
  }

  @Test
  void aNewFolderHasTheUsualMode() throws IOException {
    publish();
    assertThat(mode(out)).isEqualTo(mode(Files.createDirectory(parent.resolve("plain"))));
  }

  @Test
  void aReplacedFolderAndItsFilesKeepTheirModes() throws IOException {
    Files.setAttribute(Files.createDirectory(out), "unix:mode", 0700);
    publish();
    assertThat(mode(out)).isEqualTo(0700);

    Files.setAttribute(out, "unix:mode", 02775);
    Files.setAttribute(out.resolve("rankings.csv"), "unix:mode", 0440);
    publish();
    assertThat(mode(out)).isEqualTo(02775);
    assertThat(mode(out.resolve("rankings.csv"))).isEqualTo(0440);
  }

  /** An ACL is an extended attribute. The test sets one of those that Java can read back. */
  @Test
  void aFileInAFolderKeepsWhatItsGroupBitsMayStandFor() throws IOException {
    publish();
    Path file = Files.writeString(out.resolve("rankings.csv"), "the old text");
    assumeTrue(Files.getFileStore(file).supportsFileAttributeView("user"));
    Files.setAttribute(file, "user:readers", new byte[] {7});
    Files.setAttribute(file, "unix:mode", 0640);

    publish();

    assertThat(Files.getAttribute(file, "user:readers")).isEqualTo(new byte[] {7});
    assertThat(file).hasContent("n");
    assertThat(mode(file)).isEqualTo(0640);
    assertThat(out.toFile().listFiles(File::isHidden)).isEmpty();
  }

  @Test
  void theGroupIsHandedDownAndKept() throws IOException {
    assumeTrue(Files.getAttribute(parent, "unix:uid").equals(0), "only root may give any group");
    Files.setAttribute(parent, "unix:gid", 4242);
    Files.setAttribute(parent, "unix:mode", 02750);
    publish();
    assertThat(Files.getAttribute(out.resolve("rankings.csv"), "unix:gid")).isEqualTo(4242);

    Files.setAttribute(out, "unix:gid", 4343);
    publish();
    assertThat(Files.getAttribute(out, "unix:gid")).isEqualTo(4343);
  }

  @Test
  void aReplacedFileKeepsItsMode() throws IOException {
    Files.setAttribute(Files.writeString(out, "the old text"), "unix:mode", 0440);
    try (DraftFile draft =
        new DraftFile(FileSystem.getLocal(conf), UserPaths.resolve(out.toString(), conf))) {
      try (OutputStream text = draft.create()) {
        text.write('n');
      }
      assertDraftIsPrivate();
      draft.publish();
    }
    assertThat(out).hasContent("n");
    assertThat(mode(out)).isEqualTo(0440);
    assertThat(parent.toFile().list()).containsExactly("out");
  }
}
