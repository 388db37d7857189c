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

  static void run(CurrentRun run) throws IOException, InterruptedException {
    Refusals refusals = Refusals.of(run);
    try (Tables hbase = TableSteps.connect(run);
        Workspace workspace = Workspace.open(run.conf(), run.settings(), run.console())) {
      List<Tables> filled = List.copyOf(TableSteps.filledTables(run, hbase).values());
      try (TableRun first = lock(run, filled.get(0), workspace);
          TableRun second = filled.size() > 1 ? lock(run, filled.get(1), workspace) : null) {
        publish(run, second == null ? List.of(first) : List.of(first, second), refusals);
      }
    }
    refusals.failIfAny(run);
    run.folder().dropMembers();
  }

  private static TableRun lock(CurrentRun run, Tables tables, Workspace workspace)
      throws IOException, InterruptedException {
    return TableRun.start(tables, workspace, "an export", run.settings(), run.console());
  }

  private static void publish(CurrentRun run, List<TableRun> locked, Refusals refusals)
      throws IOException, InterruptedException {
    FileSystem fs = run.root().fs();
    Path publishedFile = run.root().state("published");
    Map<String, String> publishedAt = PropertyFiles.read(fs, publishedFile);
    DayExport export = new DayExport(run, locked);
    DaySet own = CheckStep.daysToPublish(run);
    DaySet days = new DaySet().addAll(own);
    for (TableRun tables : locked) {
      String key = tables.tables().settings().dataset().label();
      long since = Long.parseLong(publishedAt.getOrDefault(key, "0"));
      ZoneDays written = new ZoneDays(Store.open(tables.tables()));
      for (ZoneId zone : export.zones()) {
        days.addAll(written.writtenAfter(zone, since));
      }
      publishedAt.put(key, Long.toString(tables.stamp()));
    }
    for (int number : days.stream().toArray()) {
      LocalDate day = LocalDate.ofEpochDay(number);
      if (own.contains(number)) {
        try {
          export.publish(day);
        } catch (BadInputException refusal) {
          refusals.add(run, "export", day, refusal);
        }
      } else if (fs.exists(new Path(run.root().export(day), Root.FLAG))) {
        export.republish(day);
      }
    }
    PropertyFiles.write(
        fs,
        publishedFile,
        publishedAt,
        "The stamp up to which each dataset's changes are in the exports");
  }
}
