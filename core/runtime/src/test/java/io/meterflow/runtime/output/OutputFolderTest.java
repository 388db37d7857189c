package io.meterflow.runtime.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.job.PlainLocalFileSystem;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputFolderTest {
  @TempDir Path parent;

  private OutputFolder open(String name) throws IOException {
    Configuration conf = new Configuration();
    PlainLocalFileSystem.install(conf);
    return OutputFolder.open(
        OutputKind.AGGREGATES, UserPaths.resolve(parent.resolve(name).toString(), conf), conf);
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

  private OutputFolder open(OutputKind kind) throws IOException {
    Configuration conf = new Configuration();
    return OutputFolder.open(kind, UserPaths.resolve(parent.resolve("out").toString(), conf), conf);
  }

  private void assertReplacedOnlyBy(OutputKind own) throws IOException {
    for (OutputKind other : EnumSet.complementOf(EnumSet.of(own))) {
      assertThatThrownBy(() -> open(other)).hasMessageContaining("the output of " + own.writer());
    }
    try (OutputFolder folder = open(own)) {
      folder.publish();
    }
    assertThat(entries("out")).containsExactly("_SUCCESS");
  }

  @Test
  void noCommandReplacesAnothersOutput() throws IOException {
    publish("out", "aggregates.csv");
    assertReplacedOnlyBy(OutputKind.AGGREGATES);
  }

  @ParameterizedTest
  @CsvSource({
    "results, summary.json, ungrouped, AGGREGATES",
    "results, summary.json, groups_with_no_rows, EXPORT",
    "results, blocks.csv, , PHASOR_STATS",
    "results, part-r-00000, , PHASOR_COUNTS",
    "results, samples.csv, , PHASOR_DUMP",
    "results, results.csv, , PHASOR_ANALYSIS",
    "sample, groups.csv, , SAMPLE",
    "sample, ppa_archive.d, , PHASOR_ARCHIVES",
    "ingest-report, rejected.csv, , INGEST_REPORT",
    "records, records.json, , RECORDS",
    "plug-outliers, outliers.csv, , PLUG_OUTLIERS"
  })
  void aFolderOfTheFirstReleaseBelongsToTheCommandThatWroteIt(
      String signed, String file, String field, OutputKind kind) throws IOException {
    Path out = Files.createDirectory(parent.resolve("out"));
    Files.writeString(out.resolve(file), "{\"" + field + "\" : 0}");
    Files.writeString(
        out.resolve("_SUCCESS"),
        "Written by Meterflow (" + signed + "):\n_SUCCESS\n" + file + "\n");
    assertReplacedOnlyBy(kind);
  }

  @Test
  void aBrokenLinkIsTheUsersInsideTheFolderAndOfNoConcernBesideIt() throws IOException {
    Files.createSymbolicLink(parent.resolve("beside"), parent.resolve("missing"));
    Files.createFile(Path.of(URI.create(parent.toUri() + "M%E1laga")));
    publish("out", "old.csv");
    publish("out", "new.csv");

    Files.createSymbolicLink(parent.resolve("out/.inside"), parent.resolve("missing"));
    assertThatThrownBy(() -> open("out")).hasMessageContaining("'.inside'");
  }
}
