package io.meterflow.runtime.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.job.PlainLocalFileSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFolderTest {
  @TempDir Path parent;

  private OutputFolder open(String name) throws IOException {
    Configuration conf = new Configuration();
    PlainLocalFileSystem.install(conf);
    return OutputFolder.open(
        OutputFolder.Kind.RESULTS, UserPaths.resolve(parent.resolve(name).toString(), conf), conf);
  }

  private void publish(String name, String file) throws IOException {
    try (OutputFolder folder = open(name)) {
      folder.create(file).close();
      folder.publish();
    }
  }

  private String[] entries(String name) {
    return parent.resolve(name).toFile().list();
  }

  @Test
  void replacesItsOwnOutputWhole() throws IOException {
    publish("out", "old.csv");
    publish("out", "new.csv");
    assertThat(entries("out")).containsExactlyInAnyOrder("new.csv", "_SUCCESS");
    assertThat(entries(".")).containsExactly("out");
  }

  @Test
  void anUnfinishedDraftLeavesTheEarlierOutput() throws IOException {
    publish("out", "old.csv");
    try (OutputFolder folder = open("out")) {
      folder.create("new.csv").close();
    }
    assertThat(entries("out")).containsExactlyInAnyOrder("old.csv", "_SUCCESS");
    assertThat(entries(".")).containsExactly("out");
  }

  @Test
  void refusesAFolderThatGainedAFileOfTheUsers() throws IOException {
    publish("out", "old.csv");
    try (OutputFolder folder = open("out")) {
      Files.writeString(parent.resolve("out/notes.txt"), "mine");
      assertThatThrownBy(folder::publish)
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("notes.txt");
    }
    assertThat(entries("out")).containsExactlyInAnyOrder("old.csv", "notes.txt", "_SUCCESS");
  }

  @Test
  void refusesAnotherJobsOutput() throws IOException {
    Files.createFile(Files.createDirectory(parent.resolve("out")).resolve("_SUCCESS"));
    assertThatThrownBy(() -> open("out"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("did not write");
  }

  @Test
  void replacesTheFolderBehindALink() throws IOException {
    publish("real", "old.csv");
    Files.createSymbolicLink(parent.resolve("link"), parent.resolve("real"));
    publish("link", "new.csv");
    assertThat(parent.resolve("link")).isSymbolicLink();
    assertThat(entries("real")).contains("new.csv");
  }

  @Test
  void bringsBackTheOutputOfARunKilledBetweenItsRenames() throws IOException {
    publish("out", "old.csv");
    String dead =
        OwnedPaths.newName(".out.meterflow-")
            .replace("-" + ProcessHandle.current().pid() + "-", "-999999999-");
    Files.move(parent.resolve("out"), parent.resolve(dead + "-replaced"));
    Files.createDirectory(parent.resolve(dead));
    open("out").close();
    assertThat(entries("out")).contains("old.csv");
    assertThat(entries(".")).containsExactly("out");
  }

  @Test
  void aDraftThatWasRemovedMeanwhileIsNotPublished() throws IOException {
    publish("out", "old.csv");
    try (OutputFolder folder = open("out")) {
      folder.create("lost.csv").close();
      FileUtil.fullyDelete(parent.toFile().listFiles(File::isHidden)[0]);
      folder.create("new.csv").close();
      assertThatThrownBy(folder::publish).hasMessageContaining("was removed during the run");
    }
    assertThat(entries("out")).containsExactlyInAnyOrder("old.csv", "_SUCCESS");
  }

  @Test
  void anotherHostsDraftGoesOnceItHasBeenSilentForAnHour() throws IOException {
    for (int minutes : List.of(50, 70)) {
      File draft =
          Files.createDirectory(parent.resolve(".out.meterflow-0-1-0-" + minutes)).toFile();
      assertThat(draft.setLastModified(System.currentTimeMillis() - minutes * 60_000L)).isTrue();
    }
    publish("out", "new.csv");
    assertThat(entries(".")).containsExactlyInAnyOrder("out", ".out.meterflow-0-1-0-50");
  }
}
