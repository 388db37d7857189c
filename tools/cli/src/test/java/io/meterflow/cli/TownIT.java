package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.state.RunLock;
import io.meterflow.tables.state.StateTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Supply points, dated members, districts, alerts and usage on the tables and in the pipeline. */
class TownIT {
  private static final Path TOWN =
      Path.of(System.getProperty("meterflow.checkout"), "examples/town");

  @TempDir Path folder;

  private static List<Object> named(String... files) {
    return Stream.of(files)
        .flatMap(name -> Stream.<Object>of("--" + name, TOWN.resolve(name + ".csv")))
        .toList();
  }

  private static Object[] words(String line, List<Object> options, Object... more) {
    return Stream.of(Stream.of(line.split(" ")), options.stream(), Stream.of(more))
        .flatMap(part -> part)
        .toArray();
  }

  private void assertSameFiles(String... names) {
    for (String name : names) {
      assertThat(folder.resolve("tables").resolve(name))
          .hasSameTextualContentAs(folder.resolve("files").resolve(name));
    }
  }

  @Test
  void theTablesGiveWhatTheFilesGive() throws Exception {
    try (TestTables tables = new TestTables(folder)) {
      tables.run("ingest", named("readings").toArray()).succeeded();
      tables.run("aggregate", words("--tables readings", named("groups", "users"))).succeeded();
      assertThat(
              tables
                  .run("aggregate", words("--tables readings", named("groups", "users", "meters")))
                  .succeeded())
          .contains("meters file", "3 points");
      assertThat(
              tables
                  .run("aggregate", words("--tables readings", named("groups", "users")))
                  .succeeded())
          .contains("Nothing has changed");
      for (String days : List.of("03-01 04-30", "03-13 03-13", "03-18 03-18", "04-01 04-01")) {
        String interval = "--meter-days --from 2024-" + days.replace(" ", " --to 2024-");
        tables
            .run(
                "export",
                words(
                    "--tables readings " + interval,
                    named("groups", "users"),
                    "--out",
                    folder.resolve("tables")))
            .succeeded();
        Shell.inThisProcess(
                words(
                    "aggregate " + interval,
                    named("readings", "groups", "users", "meters"),
                    "--out",
                    folder.resolve("files")))
            .succeeded();
        assertSameFiles(
            "aggregates.csv",
            "rankings.csv",
            "balance.csv",
            "night-flow.csv",
            "alerts.csv",
            "leaks.csv",
            "gaps.csv",
            "meter-days.csv");
        assertThat(shown("tables")).isEqualTo(shown("files"));
      }
      assertThat(Files.readString(folder.resolve("tables/alerts.csv")))
          .contains("district,", "stuck,", "backwards,");
    }
    try (Browser page = new Browser()) {
      // 4,399.6 L against the 4,291.6 of 31 March, which is not among the export's days.
      page.open(folder.resolve("tables"), "");
      assertThat(page.rows("#groups").get(0)).startsWith("Utility town|4,400 L|+2.5%|");
      page.click("#by-month");
      assertThat(page.rows("#groups").get(0)).contains("|4,400 L part: 1 of 30 days|");
      page.click("#open a", "WM0000016");
      assertThat(page.text("#total")).contains("8 Mar 2024 to 1 Apr 2024");
      assertThat(page.text("#command")).startsWith("meterflow meter WM0000016 daiad.hbase.");
      page.assertNoErrors();
    }
  }

  /** The lists of a report, in no order. Only an export has the periods before its first. */
  private Set<JsonNode> shown(String out) throws IOException {
    String page = Files.readString(folder.resolve(out).resolve("report.html"));
    JsonNode data =
        new ObjectMapper().readTree(StringUtils.substringBetween(page, "json\">", "</script>"));
    Set<JsonNode> items = new HashSet<>();
    Stream.of("alerts", "meters", "rankings").forEach(list -> data.get(list).forEach(items::add));
    data.findValues("tables").forEach(tables -> tables.forEach(items::add));
    items.removeIf(table -> table.path("topic").asText().equals("before"));
    return items;
  }

  @Test
  void usageAndOneMeterAreTheSameAndWaitForNoLock() throws Exception {
    try (TestTables tables = new TestTables(folder)) {
      tables.run("ingest", named("readings", "meters").toArray()).succeeded();
      Console quiet =
          new Console(
              new PrintWriter(new StringWriter()), new PrintWriter(new StringWriter()), false);
      try (RunLock lock =
          RunLock.acquire(
              StateTable.open(tables.hbase),
              "a daily run",
              TestSandbox.conf(),
              Settings.DEFAULTS,
              quiet)) {
        for (String days :
            List.of("--cycle-day 14", "--from 2024-03-16 --to 2024-03-20 --format csv")) {
          tables
              .run(
                  "usage",
                  words(
                      "--tables readings " + days,
                      named("groups", "users", "tariff"),
                      "--out",
                      folder.resolve("tables")))
              .succeeded();
          Shell.inThisProcess(
                  words(
                      "usage " + days,
                      named("readings", "groups", "users", "tariff", "meters"),
                      "--out",
                      folder.resolve("files")))
              .succeeded();
          assertSameFiles("usage.csv", "peaks.csv");
        }
        for (String asked :
            List.of(
                "WM0000012",
                "WM0000012B --show months",
                "WM0000003 --show hours --from 2024-03-16 --to 2024-03-16")) {
          assertThat(tables.run("meter", words(asked, List.of())).succeeded())
              .isEqualTo(
                  Shell.inThisProcess(
                          words("meter --zone Europe/Madrid " + asked, named("readings", "meters")))
                      .succeeded());
        }
        assertThat(tables.run("meter", "WM0000012", "--show", "readings").succeeded())
            .contains("ingest at", "meters file");
        assertThat(tables.run("meter", "nobody").refused()).contains("no readings of 'nobody'");
        lock.check();
      }
    }
  }

  @Test
  void aMoveAndACorrectedMultiplierChangeOnlyWhatTheyShould() throws Exception {
    TestPipeline pipeline = new TestPipeline("town", folder);
    pipeline.deploy("meterflow.usage.cycle-day=4");
    for (String day : List.of("2024-05-01", "2024-05-02", "2024-05-03", "2024-05-04")) {
      pipeline.stageReadings(
          day,
          List.of(
              TestPipeline.hours("A", day, 1),
              TestPipeline.hours("B", day, 2),
              TestPipeline.hours("C", day, 4)));
    }
    pipeline.run("run --from 2024-05-01 --to 2024-05-04").succeeded();
    String zone = ";" + TestPipeline.ATHENS;
    Path groups =
        Files.write(
            folder.resolve("groups.csv"),
            List.of(
                "type;group;area;serial;zone;from;to",
                "UTILITY;u;;A" + zone,
                "UTILITY;u;;B" + zone,
                "UTILITY;u;;C" + zone,
                "SET;s;;B" + zone + ";;2024-05-02",
                "SET;s;;A" + zone + ";2024-05-03;"));
    pipeline.run("stage --groups", groups).succeeded();
    pipeline.run("run --day 2024-05-04").succeeded();
    assertThat(daysOf(pipeline, "u")).containsExactly("168", "168", "168");
    assertThat(daysOf(pipeline, "s")).containsExactly("48", "48", "24");
    assertThat(List.of(pipeline.revision("2024-05-02"), pipeline.revision("2024-05-03")))
        .containsExactly(1, 2);
    pipeline.assertEqualsFileJob("2024-05-04");

    Path meters =
        Files.write(
            folder.resolve("meters.csv"),
            List.of("serial,from,to,multiplier", "C,,2024-05-01,", "C,2024-05-02,,10"));
    Path users = Files.write(folder.resolve("users.csv"), List.of("A;ka;first", "B;next;third"));
    pipeline.run("stage --meters", meters, "--users", users).succeeded();
    pipeline.run("run --day 2024-05-04").succeeded();
    assertThat(daysOf(pipeline, "u")).containsExactly("168", "1032", "1032");
    assertThat(daysOf(pipeline, "s")).containsExactly("48", "48", "24");
    assertThat(pipeline.revision("2024-05-01")).isEqualTo(1);

    assertThat(
            pipeline
                .run(
                    "schedule meter-usage --start 2024-05-01 --end 2024-05-02 --zone Europe/Athens"
                        + " --wait")
                .succeeded())
        .containsPattern("2024-05-03 +done");
    try (InputStream usage =
        pipeline.hdfs.open(
            new org.apache.hadoop.fs.Path(
                pipeline.path("meter-usage/exports", "2024-05-03"), "usage.csv"))) {
      assertThat(new String(usage.readAllBytes(), StandardCharsets.UTF_8))
          .contains("B,kb,2024-04-04,2024-05-03,all,144,", "C,,2024-04-04,2024-05-03,all,2016,");
    }
  }

  /** As the first three days' exports have them. */
  private static List<String> daysOf(TestPipeline pipeline, String group) throws IOException {
    List<String> sums = new ArrayList<>();
    for (String day : List.of("2024-05-01", "2024-05-02", "2024-05-03")) {
      pipeline
          .exported(day, "aggregates.csv")
          .lines()
          .filter(line -> line.contains("," + group + ",,DAY,"))
          .forEach(line -> sums.add(line.split(",", -1)[5]));
    }
    return sums;
  }
}
