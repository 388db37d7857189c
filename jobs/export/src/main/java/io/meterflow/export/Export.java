package io.meterflow.export;

import io.meterflow.meters.Group;
import io.meterflow.meters.Users;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.results.Report;
import io.meterflow.results.ResultFile;
import io.meterflow.results.ResultRows;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Progress;
import io.meterflow.runtime.command.Stopwatch;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.Rows;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.aggregates.AggregateReader;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** One export: it checks what it was given, copies the rows, and publishes the folder. */
final class Export {
  private final ExportRequest request;
  private final Configuration conf;
  private final Console console;
  private final TableSettings tables;
  private final Places places;
  private final Stopwatch stopwatch = new Stopwatch();

  private Export(ExportRequest request, Configuration conf, Console console) {
    this.request = request;
    this.conf = conf;
    this.console = console;
    tables = TableSettings.from(request.settings(), request.dataset());
    places = new Places(conf, request.settings());
  }

  static void run(ExportRequest request, Configuration conf, Console console)
      throws IOException, InterruptedException {
    new Export(request, conf, console).export();
  }

  private void export() throws IOException, InterruptedException {
    String groupsFile = places.input(request.groups());
    List<Group> groups = MemberFiles.groups(groupsFile, request.settings(), conf, console).groups();
    Users users =
        MemberFiles.users(places.input(request.users()), request.settings(), conf, console);
    Path out = UserPaths.resolve(places.output(request.out(), List.of(groupsFile)), conf);
    try (Tables hbase = Tables.open(conf, tables);
        AggregateReader reader = new AggregateReader(hbase, request.days());
        OutputFolder folder = OutputFolder.open(OutputFolder.Kind.RESULTS, out, conf)) {
      stopwatch.lap("prepare");
      StoredRows stored;
      try (ResultRows files = open(folder, users);
          Progress progress = console.progress("Exporting")) {
        stored = new StoredRows(files, groups.size(), progress);
        reader.read(groups, AggregateReader.BATCH_BYTES, stored);
      }
      stopwatch.lap("write");
      publish(folder, groups.size(), stored);
    }
  }

  private ResultRows open(OutputFolder folder, Users users) throws IOException {
    return new ResultRows(
        create(folder, ResultFile.AGGREGATES), create(folder, ResultFile.RANKINGS), users);
  }

  private Rows create(OutputFolder folder, ResultFile file) throws IOException {
    return request.format().create(folder.draft(nameOf(file)), file.columns(), conf);
  }

  private String nameOf(ResultFile file) {
    return file.fileName(request.dataset(), request.format());
  }

  private void publish(OutputFolder folder, int groups, StoredRows stored) throws IOException {
    int empty = groups - stored.groupsWithRows();
    if (empty == groups) {
      console.warn(
          tables.aggregates()
              + " has no row of these groups in the years of "
              + request.days()
              + ", so the files have no rows.");
    }
    Map<String, Long> rows = new LinkedHashMap<>();
    for (ResultFile file : ResultFile.values()) {
      rows.put(nameOf(file), stored.rows(file));
    }
    Map<String, String> settings = request.settings().given();
    settings.put("from", request.days().first().toString());
    settings.put("to", request.days().last().toString());
    Report report = new Report(rows, console.warnings(), settings, stopwatch.laps());
    report.writeJson(
        folder,
        json -> {
          json.writeStringField("table", tables.aggregates().getNameAsString());
          json.writeNumberField("groups", groups);
          json.writeNumberField("groups_with_no_rows", empty);
          json.writeNumberField("single_precision_rows", stored.singlePrecision());
        });
    folder.publish();
    console.print(
        "Exported "
            + Words.counted(groups, "group")
            + " for "
            + request.days()
            + " from "
            + tables.aggregates()
            + ".");
    if (empty > 0) {
      console.print("  " + Words.counted(empty, "group") + " with no rows");
    }
    if (stored.singlePrecision() > 0) {
      console.print(
          "  "
              + Words.counted(stored.singlePrecision(), "row")
              + " of DAIAD's own job, good to 7 digits");
    }
    console.print(report.describe(folder.target()));
  }
}
