package io.meterflow.pipeline.steps;

import io.meterflow.meters.DaySet;
import io.meterflow.pipeline.PropertyFiles;
import io.meterflow.pipeline.Root;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.Tables;
import io.meterflow.tables.store.Store;
import io.meterflow.tables.store.ZoneDays;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Publishes the run's days, and republishes every day that has changed since the last such step. It
 * holds the tables' locks, so that no export shows half of an aggregation or replaces a newer one.
 */
final class ExportStep {
  private ExportStep() {}

  /** Returns what is wrong with those of the run's days that are incomplete. */
  static List<String> run(CurrentRun run) throws IOException, InterruptedException {
    List<String> incomplete;
    Refusals refusals = Refusals.of(run);
    try (Tables hbase = TableSteps.connect(run);
        Workspace workspace = Workspace.open(run.conf(), run.settings(), run.console())) {
      List<Tables> filled = List.copyOf(TableSteps.filledTables(run, hbase).values());
      try (TableRun first = lock(run, filled.get(0), workspace);
          TableRun second = filled.size() > 1 ? lock(run, filled.get(1), workspace) : null) {
        incomplete =
            publish(run, second == null ? List.of(first) : List.of(first, second), refusals);
      }
    }
    CheckStep.clearMarks(run);
    refusals.failIfAny(run);
    run.folder().dropMembers();
    return incomplete;
  }

  private static TableRun lock(CurrentRun run, Tables tables, Workspace workspace)
      throws IOException, InterruptedException {
    return TableRun.start(tables, workspace, "an export", run.settings(), run.console());
  }

  private static List<String> publish(CurrentRun run, List<TableRun> locked, Refusals refusals)
      throws IOException, InterruptedException {
    FileSystem fs = run.root().fs();
    Path publishedFile = run.root().state("published");
    Map<String, String> publishedAt = PropertyFiles.read(fs, publishedFile);
    DayExport export = new DayExport(run, locked);
    DaySet own = CheckStep.daysToPublish(run);
    DaySet written = new DaySet();
    for (TableRun tables : locked) {
      String key = tables.tables().settings().dataset().label();
      long since = Long.parseLong(publishedAt.getOrDefault(key, "0"));
      ZoneDays days = new ZoneDays(Store.open(tables.tables()));
      for (ZoneId zone : export.zones()) {
        written.addAll(days.writtenAfter(zone, since));
      }
      publishedAt.put(key, Long.toString(tables.stamp()));
    }
    DaySet days = new DaySet().addAll(own);
    for (int day : written.without(own).stream().toArray()) {
      if (fs.exists(new Path(run.root().export(LocalDate.ofEpochDay(day)), Root.FLAG))) {
        days.add(day);
      }
    }
    CurrentResults current = new CurrentResults(run, locked.get(0), export.zones());
    DayOutcomes outcomes =
        new DayOutcomes(run, locked.get(0).tables(), days, export.zones().first());
    // In the order of days, so that the run's last lists the changes to all before it.
    for (int day : days.or(current.outdated()).stream().toArray()) {
      LocalDate date = LocalDate.ofEpochDay(day);
      if (own.contains(day)) {
        try {
          outcomes.ofOwn(date, export.write(date, current, day == own.last()));
        } catch (BadInputException refusal) {
          refusals.add(run, "export", date, refusal);
        }
      } else if (days.contains(day)) {
        outcomes.ofRepublished(date, export.write(date, current, false));
      } else {
        export.passOn(day, current.outdated().without(days), current);
      }
    }
    current.finish();
    PropertyFiles.write(
        fs,
        publishedFile,
        publishedAt,
        "The stamp up to which each dataset's changes are in the exports");
    Expiry.run(run, locked, export.zones().first());
    return outcomes.warnings();
  }
}
