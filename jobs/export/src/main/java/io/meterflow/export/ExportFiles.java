package io.meterflow.export;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.Group;
import io.meterflow.results.AlertList;
import io.meterflow.results.ResultFile;
import io.meterflow.results.ResultFormat;
import io.meterflow.results.ResultRows;
import io.meterflow.results.ResultSettings;
import io.meterflow.results.report.Excerpts;
import io.meterflow.results.report.ReportPage;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Progress;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.Rows;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.aggregates.AggregateReader;
import java.io.IOException;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Writes an export's result files from the tables, and shows their rows to its report. */
public final class ExportFiles {
  private final ExportRequest request;
  private final Export.Members members;
  private final List<Group> groups;
  private final ResultSettings settings;
  private final Configuration conf;
  private final Console console;
  private final ReportPage page;
  private final Map<String, Long> rows = new LinkedHashMap<>();

  public ExportFiles(
      ExportRequest request, Export.Members members, Configuration conf, Console console) {
    this.request = request;
    this.members = members;
    this.conf = conf;
    this.console = console;
    groups = members.groups().groups();
    settings = ResultSettings.from(request.settings());
    page =
        new ReportPage(
            request.dataset(), request.days(), members.groups(), members.users(), settings);
  }

  ReportPage page() {
    return page;
  }

  /** The rows written so far, by the name of their file. */
  Map<String, Long> rows() {
    return rows;
  }

  /** Writes the groups' and the meters' totals. The rankings stay empty. */
  public void writeTotals(Tables hbase, MeterExport meters, OutputFolder folder)
      throws IOException, InterruptedException {
    try (AggregateReader reader = AggregateReader.withoutRankings(hbase, request.days())) {
      writeGroups(request.dataset(), reader, null, AggregateReader.GroupVisitor.NONE, folder);
    }
    if (request.dataset() == Dataset.READINGS) {
      writeBalances(hbase, folder);
      if (open(hbase, meters)) {
        writeMeterTotals(meters, folder);
      }
    }
  }

  /** Writes the alerts and the files that they come from. This reads every member's readings. */
  public void writeAlerts(Tables hbase, MeterExport meters, OutputFolder folder)
      throws IOException, InterruptedException {
    if (request.dataset() == Dataset.READINGS) {
      AlertList alerts = writeBalances(hbase, folder);
      if (open(hbase, meters)) {
        rows.putAll(meters.writeIncidents(members, request, page, alerts, folder, conf, console));
      }
    }
  }

  void writeMeterTotals(MeterExport meters, OutputFolder folder)
      throws IOException, InterruptedException {
    rows.putAll(meters.writeTotals(members.groups(), request, folder, conf));
  }

  /** Writes the files of one dataset's aggregates, with the forecast errors if it is given them. */
  StoredRows writeGroups(
      Dataset dataset,
      AggregateReader reader,
      @Nullable StoredErrors errors,
      AggregateReader.GroupVisitor observer,
      OutputFolder folder)
      throws IOException {
    Map<ResultFile, Rows> files = new EnumMap<>(ResultFile.class);
    ResultFormat format = request.format();
    for (ResultFile file : ResultFile.of(dataset, errors != null && errors.exist(), false)) {
      files.put(
          file, format.create(folder.draft(file.fileName(dataset, format)), file.columns(), conf));
    }
    Excerpts excerpts =
        dataset == request.dataset()
            ? page.groups().excerpts()
            : new Excerpts(groups, false, excerpt -> {});
    StoredRows stored;
    try (ResultRows results = new ResultRows(files, members.users(), excerpts);
        Progress progress = console.progress("Exporting")) {
      stored = new StoredRows(results, observer, settings, groups.size(), progress);
      reader.read(groups, AggregateReader.BATCH_BYTES, stored);
      if (errors != null) {
        errors.write(groups, results, excerpts);
      }
    }
    files.forEach((file, written) -> rows.put(file.fileName(dataset, format), written.rows()));
    return stored;
  }

  /** Returns a list that has the districts' alerts. */
  private AlertList writeBalances(Tables hbase, OutputFolder folder) throws IOException {
    AlertList alerts = new AlertList(page.alerts());
    try (AggregateReader reader = AggregateReader.withoutRankings(hbase, request.days())) {
      rows.putAll(StoredBalances.write(reader, members, request, page, alerts, folder, conf));
    }
    return alerts;
  }

  /** Returns whether the store has what the files about single meters need. */
  private boolean open(Tables hbase, MeterExport meters) throws IOException, InterruptedException {
    boolean found = meters.open(hbase, members.groups(), request, conf);
    if (!found && !settings.meterFiles().isEmpty()) {
      throw new BadInputException(
          "Each meter's totals " + needOfAggregation(hbase.settings()) + ".");
    }
    return found;
  }

  static String needOfAggregation(TableSettings tables) {
    return "need a run of 'meterflow aggregate --tables readings' with these groups, from "
        + tables.byTime();
  }
}
