package io.meterflow.plugoutliers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutliersTest {
  private static final String EXAMPLE =
      """
      1,1000,0,0,1,10
      2,1000,1,0,1,20
      3,1000,0,1,1,90
      4,4599,0,0,1,12
      5,4599,1,0,1,22
      6,4599,0,1,1,94
      7,4600,0,0,1,10
      8,4600,1,0,1,12
      9,1000,0,0,2,5
      10,1000,1,0,2,5
      11,1000,2,0,2,7
      """;
  private static final List<String> RESULT =
      List.of("1,0,21,1,3,33.33", "1,1,11,1,2,50.00", "2,0,5,1,3,33.33");
  private static final String SPLIT_SIZE = "mapreduce.input.fileinputformat.split.maxsize=";

  @TempDir Path folder;

  private PlugRun run(Object... arguments) {
    return PlugRun.of(folder.resolve("out"), arguments);
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("plugs.csv"), text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"first-5000-rows", "house0-4h-per-minute"})
  void realDebsRowsGiveTheExpectedResult(String name) {
    Path debs = Path.of(System.getProperty("meterflow.checkout"), "../shared/data/debs");
    assumeTrue(Files.isDirectory(debs), "../shared/data/debs is absent");
    PlugRun run = run(debs.resolve(name + ".csv"));
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.folder().resolve("outliers.csv"))
        .hasSameTextualContentAs(debs.resolve(name + ".expected.csv"));
  }

  @Test
  void filesOfDifferentLayoutsAndEncodingsMakeOneInput() throws IOException {
    List<String> lines = EXAMPLE.lines().toList();
    Path in = Files.createDirectory(folder.resolve("in"));
    Files.writeString(
        in.resolve("a.csv"),
        "\uFEFFPlugs\r\n\r\nID;Time;Plug;Household;House;Load (W)\r\n"
            + String.join("\r\n", lines.subList(0, 4)).replace(",", " ; "));
    Files.writeString(
        in.resolve("b.txt"),
        String.join("\n", lines.subList(4, 8)).replace(',', '\t'),
        StandardCharsets.UTF_16);
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(in.resolve("c.gz")))) {
      out.write(
          "9,1000,5,1,0,0,2\n9,7,99.5,0,0,0,2\n10,1000,5.0,1,1,0,2\n11,1000,7,1,2,0,2"
              .getBytes(UTF_8));
    }
    Files.createFile(in.resolve("d.csv"));
    PlugRun run = run(in, SPLIT_SIZE + 70);
    assertThat(run.outliers()).isEqualTo(RESULT);
    assertThat(run.out()).contains("11 loads, 1 of work, 0 rejected").doesNotContain("twice");
    assertThat(run.err()).contains("Empty", "d.csv");
  }

  @Test
  void anEarlyTimeDeepInTheFileMovesEveryHour() throws IOException {
    PlugRun run = run(file("1,5000,0,0,1,10\n".repeat(5000) + "2,1400,0,0,1,3\n3,4999,0,0,1,4\n"));
    assertThat(run.outliers()).containsExactly("1,0,3.5,0,1,0.00", "1,1,10,0,1,0.00");
    assertThat(run.out()).contains("Hour 0 starts at 1400", "read twice");
  }

  @Test
  void everyFieldHasItsFullUnsignedRange() throws IOException {
    String text =
        """
        L,L,I,I,I,I
        0,L,0,I,I,4294967294
        0,0,0,0,I,0
        0,9223372036854775808,0,0,2147483648,1
        0,0,0,0,7,I
        """;
    assertThat(
            run(file(text.replace("L", "18446744073709551615").replace("I", "4294967295")))
                .outliers())
        .containsExactly(
            "7,0,4294967295,0,1,0.00",
            "2147483648,2562047788015215,1,0,1,0.00",
            "4294967295,0,0,0,1,0.00",
            "4294967295,5124095576030431,4294967294.5,1,2,50.00");
  }

  @Test
  void percentIsRoundedHalfUp() throws IOException {
    String plugs =
        IntStream.range(0, 32)
            .mapToObj(plug -> "0,0," + plug + ",0,0," + (plug == 0 ? 1 : 0))
            .collect(joining("\n"));
    assertThat(run(file(plugs)).outliers()).containsExactly("0,0,0,1,32,3.13");
  }

  @Test
  void badLinesAreListedByTheirNumberInTheFileAndFailTheRunAboveTheShare() throws IOException {
    Path file = file("=1+2\n" + EXAMPLE + "\n12,3,0,0,1,-4\n13,3,0,0,1\n");
    PlugRun tolerant = run(file, SPLIT_SIZE + 80, "input.max-rejected-share=0.5");
    assertThat(tolerant.outliers()).isEqualTo(RESULT);
    assertThat(tolerant.rows("rejected.csv"))
        .containsExactly(
            file + ",1,the id is not a number,'=1+2",
            file + ",14,the load is out of range,\"12,3,0,0,1,-4\"",
            file + ",15,too few fields,\"13,3,0,0,1\"");
    run(file).refused("3 of 14 lines were rejected", "line 14", "input.max-rejected-share");
    assertThat(tolerant.outliers()).as("the earlier output").isEqualTo(RESULT);
  }

  @Test
  void inputThatHasNoLoadsIsRefused() throws IOException {
    run(folder.resolve("absent")).refused("no such file");
    run(file("id,time,plug,household,house,load\n")).refused("no plug readings");
    run(file("serial;time;value\nA;2024-01-01;3\n")).refused("does not hold plug readings");
    run(file("1,1000,68.451,0,11,0,0\n")).refused("No line of the input is a load");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aLaterHeaderWithOtherColumnsIsRefused() throws IOException {
    String first = "id,time,plug,household,house,load\n" + "1,1000,2,3,4,5\n".repeat(500);
    run(file(first + "id,time,house,household,plug,load\n2,1000,4,3,2,5\n"))
        .refused("starts another table");
  }

  @Test
  void aLineOverTheLimitIsRefusedByItsNumber() throws IOException {
    run(file(EXAMPLE.repeat(1000) + "1".repeat(300_000) + "\n"), SPLIT_SIZE + 150_000)
        .refused("line 11001", "100,000");
  }

  @Test
  void generatedPlugsRepeatWithTheirSeedAndAreAllFound() throws IOException {
    ByteArrayOutputStream first = new ByteArrayOutputStream();
    ByteArrayOutputStream second = new ByteArrayOutputStream();
    new Neighbourhood(7).write(3599, 3, first);
    new Neighbourhood(7).write(3599, 3, second);
    assertThat(first.toString(UTF_8)).isEqualTo(second.toString(UTF_8)).hasLineCount(1200);
    assertThat(new Neighbourhood(7).describe()).isNotEqualTo(new Neighbourhood(8).describe());
    List<String> rows = run(file(first.toString(UTF_8))).outliers();
    assertThat(rows.stream().mapToInt(row -> Integer.parseInt(row.split(",")[4])).sum())
        .isEqualTo(Neighbourhood.PLUGS);
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "0, 5000", "946684800, 5000", "170406720, 0"})
  void aClockThatWasNeverSetMovesNoHour(long time, int linesBefore) throws IOException {
    String early = "1,1704067300,0,0,1,10\n";
    String unset = "2," + time + ",0,0,1,99\n";
    PlugRun run =
        run(file(early.repeat(linesBefore) + unset + early.repeat(200) + "3,1704070899,0,0,1,10"));
    assertThat(run.outliers()).containsExactly("1,0,10,0,1,0.00");
    assertThat(run.rows("rejected.csv"))
        .singleElement()
        .asString()
        .contains("," + (linesBefore + 1) + ",the time is before");
  }

  @Test
  void manySuchLinesAreRefusedEvenIfTheyComeFirst() throws IOException {
    run(file("1,0,0,0,1,10\n".repeat(30_000) + "2,1704067300,0,0,1,10\n"))
        .refused("30,000 of 30,001 lines", "clock");
  }
}
