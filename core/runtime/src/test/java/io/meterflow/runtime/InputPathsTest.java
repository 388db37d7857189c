package io.meterflow.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.runtime.job.PlainLocalFileSystem;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputPathsTest {
  @TempDir Path folder;
  private final Configuration conf = new Configuration();

  private void files(String... names) throws IOException {
    for (String name : names) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), "line\n");
    }
  }

  private void brokenLink(String name) throws IOException {
    Files.createSymbolicLink(folder.resolve(name), folder.resolve("unmounted/file"));
  }

  /** Only a URI can give Java a name that is not text. */
  private void latin1(String escaped) throws IOException {
    Files.createFile(Path.of(URI.create(folder.toUri() + escaped)));
  }

  private List<String> expand(String pattern) throws IOException {
    return InputPaths.expand(List.of(folder + "/" + pattern), conf).stream()
        .map(file -> folder.relativize(UserPaths.onDisk(file.getPath())).toString())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "in", "in/*.csv", "*/b.csv", "in/{a,b}.csv", "in/b.csv"})
  void aLinkToAMissingFileIsRefused(String pattern) throws IOException {
    files("in/a.csv");
    brokenLink("in/b.csv");
    assertThatThrownBy(() -> expand(pattern))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("in/b.csv", "link to", "unmounted");
  }

  @ParameterizedTest
  @ValueSource(strings = {"*/in/a.csv", "*/in/*.csv", "*/*/a.csv"})
  void soIsALinkToAMissingFolderOnTheWay(String pattern) throws IOException {
    files("north/in/a.csv", "south/notes.txt");
    brokenLink("south/in");
    assertThatThrownBy(() -> expand(pattern)).hasMessageContainingAll("south/in", "link to");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "*.csv"})
  void aNameInAnotherEncodingIsRefused(String pattern) throws IOException {
    files("a.csv");
    latin1("M%E1laga.csv");
    assertThatThrownBy(() -> expand(pattern))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("laga.csv", "Rename it");
  }

  @Test
  void whatWouldNotBeReadAnywayDoesNoHarm() throws IOException {
    files("a.csv");
    brokenLink(".#a.csv");
    latin1("_M%E1laga.csv");
    assertThat(expand("")).containsExactly("a.csv");

    brokenLink("latest");
    latin1("M%E1laga.txt");
    assertThat(expand("*.csv")).containsExactly("a.csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/*.csv"})
  void hadoopsOwnInputFormatsSkipNothingEither(String glob) throws IOException {
    files("a.csv");
    brokenLink("b.csv");
    PlainLocalFileSystem.install(conf);
    Job job = Job.getInstance(conf);
    FileInputFormat.setInputPaths(job, folder + glob);
    assertThatThrownBy(() -> new TextInputFormat().getSplits(job)).hasMessageContaining("b.csv");
  }

  @Test
  void aGlobTakesTheNamesThatExistAsTheyStand() throws IOException {
    String odd = "a [1], {b} ${user.name} [";
    files(odd + "/12:00.csv", odd + "/sub/c.csv", odd + "/d.txt");
    assertThat(expand(odd + "/*.csv")).containsExactly(odd + "/12:00.csv");
    assertThat(expand("*/{sub/c.csv,d.*}")).containsExactly(odd + "/d.txt", odd + "/sub/c.csv");
    assertThatThrownBy(() -> expand("b[")).isInstanceOf(BadInputException.class);
  }

  @Test
  void numbersInNamesCountByTheirValue() throws IOException {
    String[] inOrder = {
      "2024/9/a",
      "2024/10/a",
      "d",
      "d0",
      "d09",
      "d9",
      "d9-2",
      "d9-11",
      "d10",
      "d" + "9".repeat(30),
      "da"
    };
    files(inOrder);
    assertThat(expand("")).containsExactly(inOrder);
    assertThat(expand("*")).containsExactly(inOrder);
  }
}
