package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.mapreduce.ResultSerialization;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.SequenceFile;

/** Backs up a pipeline of the tests' sandbox, and restores it where a shell has an empty one. */
record RestoreTrial(Path folder, Shell target) {
  private static final String TABLES =
      "daiad.hbase.table.input=daiad:moved-measurements-by-time"
          + " daiad.hbase.table.output=daiad:moved-measurements-aggregate";

  void run() throws Exception {
    TestPipeline source = new TestPipeline("moved", folder);
    source.run("deploy meterflow.daiad.mirror=true " + TABLES).succeeded();
    for (String day : List.of("2024-05-01", "2024-05-02", "2024-05-03")) {
      source.stageReadings(
          day, List.of(TestPipeline.hours("A", day, 2), TestPipeline.hours("B", day, 3)));
    }
    source.stage(
        "2024-05-02", "forecasts", source.file("forecast", List.of("A;2024-05-02T10:00;2.5")));
    source.run("run --from 2024-05-01 --to 2024-05-03").succeeded();
    Path backup = folder.resolve("backup");
    assertThat(source.run("backup --to", backup).succeeded())
        .contains("moved-measurements-by-user", "moved-forecast-by-time-store");

    assertThat(target.meterflow("restore --from", backup).succeeded()).contains("Restored");

    // A backup of the restored cluster shows every cell and file that it has.
    Path again = folder.resolve("again");
    target.meterflow("backup --to", again).succeeded();
    assertThat(cells(again)).hasSizeGreaterThan(500).isEqualTo(cells(backup));
    assertThat(files(again)).containsAllEntriesOf(files(backup));
    assertThat(again.resolve("root/releases/0.1.0-2/workflows/meter-daily/config-default.xml"))
        .content()
        .contains("nameNode")
        .doesNotContain(source.hdfs.getUri().toString());
    for (String query : List.of("query --group u --granularity hour --ranking top ", "meter A ")) {
      assertThat(target.meterflow(query + TABLES).succeeded())
          .contains("2024-05-02")
          .isEqualTo(source.run(query + TABLES).succeeded());
    }
    bothGoOnAlike(source);
  }

  private void bothGoOnAlike(TestPipeline source) throws Exception {
    String day = "2024-05-04";
    Path next =
        source.file(
            "register",
            Stream.concat(
                    TestPipeline.hours("A", day, 2).stream(),
                    TestPipeline.hours("B", day, 3).stream())
                .toList());
    source.stage(day, "readings", next);
    String original = source.run("run --day " + day).succeeded();
    target.meterflow("stage --day " + day + " --readings", next).succeeded();
    Shell.Exit run = target.meterflow("run --day " + day);

    // It reads the new delivery alone, and waits for no lock.
    assertThat(work(run.succeeded()))
        .isEqualTo(work(original))
        .filteredOn(line -> line.contains(" lines of "))
        .singleElement()
        .asString()
        .startsWith("Read 48 lines");
    assertThat(run.err()).doesNotContain("lock");
    target.meterflow("fs -get /meterflow/exports/2024/05", folder.resolve("exports")).succeeded();
    for (String number : List.of("01", "02", "03", "04")) {
      Path export = folder.resolve("exports/" + number);
      for (String file : List.of("aggregates.csv", "rankings.csv")) {
        assertThat(export.resolve(file)).hasContent(source.exported("2024-05-" + number, file));
      }
      assertThat(json(export.resolve("summary.json")).get("revision").asInt())
          .isEqualTo(source.revision("2024-05-" + number));
    }
    assertThat(folder.resolve("exports/02/summary.json"))
        .hasContent(source.exported("2024-05-02", "summary.json"));
  }

  /** What a run says that it read and stored. */
  private static List<String> work(String output) {
    return output
        .lines()
        .filter(line -> line.startsWith("Read ") || line.contains("already there"))
        .toList();
  }

  private static JsonNode json(Path file) throws IOException {
    return new ObjectMapper().readTree(file.toFile());
  }

  /** The checksum, time and mode of each of the root's files. */
  private static Map<String, String> files(Path backup) throws IOException {
    JsonNode catalog = json(backup.resolve("backup.json"));
    Map<String, String> files = new TreeMap<>();
    catalog
        .get("root")
        .fields()
        .forEachRemaining(
            file -> {
              if (!file.getValue().get("folder").asBoolean()) {
                files.put(
                    file.getKey(),
                    catalog.get("checksums").get("root/" + file.getKey())
                        + " "
                        + file.getValue().get("modified")
                        + " "
                        + file.getValue().get("mode"));
              }
            });
    assertThat(files).containsKeys("exports/2024/05/02/_SUCCESS", "landing/2024/05/01/_SUCCESS");
    return files;
  }

  /** Every cell with its timestamp, less the clock and the last stamp, which a backup moves on. */
  private static Set<String> cells(Path backup) throws IOException {
    Configuration conf = new Configuration();
    conf.setStrings(
        "io.serializations", conf.get("io.serializations"), ResultSerialization.class.getName());
    Set<String> cells = new TreeSet<>();
    try (Stream<Path> all = Files.walk(backup.resolve("tables"))) {
      for (Path part :
          all.filter(file -> file.getFileName().toString().startsWith("part-")).toList()) {
        String table = part.getParent().getFileName().toString();
        try (SequenceFile.Reader rows =
            new SequenceFile.Reader(
                conf, SequenceFile.Reader.file(new org.apache.hadoop.fs.Path(part.toUri())))) {
          while (rows.next((Object) null) != null) {
            for (Cell cell : ((Result) rows.getCurrentValue((Object) null)).rawCells()) {
              cells.add(
                  String.join(
                      " ",
                      table,
                      Bytes.toStringBinary(CellUtil.cloneRow(cell)),
                      Bytes.toStringBinary(CellUtil.cloneQualifier(cell)),
                      "" + cell.getTimestamp(),
                      Bytes.toHex(CellUtil.cloneValue(cell))));
            }
          }
        }
      }
    }
    cells.removeIf(cell -> cell.matches("\\S+-meterflow (c c|r stamp|r format) .*"));
    return cells;
  }
}
