package io.meterflow.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.meterflow.meters.Granularity;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The file job against the cells that DAIAD's job wrote. */
class DaiadResultsTest {
  private static final Path DATA = Run.CHECKOUT.resolve("jobs/aggregate/src/test/resources/daiad");
  private static final HexFormat HEX = HexFormat.of();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"'',meter", "forecast-,forecast"})
  void matchesOnEveryRow(String prefix, String dump) throws IOException {
    Run run =
        Run.of(
            folder.resolve("out"),
            "--readings",
            DATA.resolve("readings.csv"),
            "--forecasts",
            DATA.resolve("forecasts.csv"),
            "--groups",
            DATA.resolve("groups.csv"),
            "--users",
            DATA.resolve("users.csv"),
            "--top",
            5,
            Run.AT_READING);
    Map<String, String> ours = new TreeMap<>();
    for (NamedCsvRecord row : run.records(prefix + "aggregates.csv")) {
      ours.put(rowKey(row) + " cnt", HEX.toHexDigits(Integer.parseInt(row.getField("count"))));
      Stream.of("sum", "min", "max", "avg")
          .forEach(cell -> ours.put(rowKey(row) + " " + cell, row.getField(cell)));
    }
    Map<String, List<String>> rankings =
        run.records(prefix + "rankings.csv").stream()
            .collect(
                Collectors.groupingBy(
                    row -> rowKey(row) + " " + row.getField("side"),
                    Collectors.mapping(
                        row ->
                            String.join(
                                ";",
                                row.getField("user_key"),
                                row.getField("username"),
                                row.getField("serial"),
                                Float.valueOf(row.getField("total")).toString()),
                        Collectors.toList())));
    List<String[]> cells = cells(dump);
    assertThat(cells).hasSize(ours.size() + rankings.size());
    for (String[] cell : cells) {
      String key = cell[0] + " " + cell[1];
      switch (cell[1]) {
        case "cnt" -> assertThat(ours.get(key)).as(key).isEqualTo(cell[2]);
        case "top", "bottom" ->
            assertSameRanking(
                rankings.get(key), cell, Integer.parseInt(ours.get(cell[0] + " cnt"), 16));
        default -> {
          float expected = Float.intBitsToFloat(HexFormat.fromHexDigits(cell[2]));
          assertThat(Double.parseDouble(ours.get(key)))
              .as(key)
              .isCloseTo(expected, within(cell[1].equals("avg") ? 5e-7 + Math.ulp(expected) : 0));
        }
      }
    }
  }

  private static void assertSameRanking(List<String> ours, String[] cell, int members) {
    List<String> tokens = List.of(new String(HEX.parseHex(cell[2]), UTF_8).split(";"));
    List<String> theirs =
        IntStream.range(0, tokens.size() / 4)
            .mapToObj(rank -> String.join(";", tokens.subList(4 * rank, 4 * rank + 4)))
            .collect(Collectors.toCollection(ArrayList::new));
    if (cell[1].equals("top")) {
      Collections.reverse(theirs);
    }
    assertThat(ours)
        .map(DaiadResultsTest::total)
        .isEqualTo(theirs.stream().map(DaiadResultsTest::total).toList());
    // The last total may tie with members that neither ranking lists.
    String mayTie = members > theirs.size() ? total(theirs.get(theirs.size() - 1)) : "";
    assertThat(ours)
        .containsAll(theirs.stream().filter(entry -> !total(entry).equals(mayTie)).toList());
  }

  private static String total(String entry) {
    return entry.substring(entry.lastIndexOf(';') + 1);
  }

  private static String rowKey(NamedCsvRecord row) {
    return DigestUtils.md5Hex(row.getField("group_key") + row.getField("area_key"))
        + HEX.toHexDigits((byte) (Granularity.valueOf(row.getField("granularity")).ordinal() + 1))
        + HEX.toHexDigits(
            Long.parseLong(row.getField("bucket").substring(0, 13).replaceAll("\\D", "")));
  }

  private static List<String[]> cells(String dump) throws IOException {
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(DATA.resolve(dump + "-aggregate.cells.tsv.gz")))) {
      return new String(in.readAllBytes(), UTF_8).lines().map(line -> line.split("\t")).toList();
    }
  }
}
