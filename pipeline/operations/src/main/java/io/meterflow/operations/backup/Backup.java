package io.meterflow.operations.backup;

import io.meterflow.meters.Dataset;
import io.meterflow.pipeline.Root;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Renames;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.WorkingFolder;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.TableName;

/** Takes a backup. It appears whole or not at all, and only its owner can open it. */
public record Backup(
    Root root, Path folder, Configuration conf, Settings settings, Console console) {
  /** Returns what was done, or in a dry run what would be. */
  public String take(boolean dryRun) throws IOException, InterruptedException {
    FileSystem fs = folder.getFileSystem(conf);
    if (fs.exists(folder)) {
      throw new BadInputException(
          UserPaths.show(folder) + " exists. Give each backup a new folder.");
    }
    if ((folder + "/").startsWith(root.path() + "/")) {
      throw new BadInputException(
          "A backup holds all of " + root.path() + ", so it cannot lie there.");
    }
    try (Tables hbase = Tables.open(conf, TableSettings.from(settings, Dataset.READINGS))) {
      List<Tables> datasets = new ArrayList<>();
      List<TableName> names = new ArrayList<>();
      for (Tables tables :
          Stream.concat(
                  Stream.of(hbase), hbase.settings().partner(settings).map(hbase::sibling).stream())
              .toList()) {
        if (names.addAll(existing(tables))) {
          datasets.add(tables);
        }
      }
      if (datasets.isEmpty()) {
        throw new BadInputException(
            "There is no table "
                + hbase.settings().store()
                + ". Give the pipeline's meterflow.root, or its daiad.hbase.table.input and"
                + " daiad.hbase.table.output.");
      }
      if (dryRun) {
        return "Would back up to "
            + UserPaths.show(folder)
            + ":"
            + names.stream().map(name -> "\n  " + name).collect(Collectors.joining())
            + "\n  the root: "
            + root.path();
      }
      return "Backed up to " + UserPaths.show(folder) + ":" + write(fs, datasets).contents();
    }
  }

  private Catalog write(FileSystem fs, List<Tables> datasets)
      throws IOException, InterruptedException {
    try (WorkingFolder draft = WorkingFolder.draft(fs, folder.getParent());
        Workspace workspace = Workspace.open(conf, settings, console)) {
      List<TableCopy> tables = new ArrayList<>();
      SortedMap<String, RootCopy.Entry> files;
      Instant taken;
      try (TableRun first = lock(datasets.get(0), workspace);
          TableRun second = datasets.size() > 1 ? lock(datasets.get(1), workspace) : null) {
        taken = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        List<TableRun> runs = second == null ? List.of(first) : List.of(first, second);
        for (TableRun run : runs) {
          for (TableName name : existing(run.tables())) {
            tables.add(TableCopy.save(name, run, draft.path()));
          }
        }
        files = new RootCopy(root, fs, draft.path()).save();
        for (TableRun run : runs) {
          run.lock().check();
        }
      }
      Catalog catalog = Catalog.write(fs, draft.path(), taken, tables, files);
      fs.setPermission(draft.path(), WorkingFolder.PRIVATE);
      draft.commit(() -> Renames.move(fs, draft.path(), folder));
      return catalog;
    }
  }

  private TableRun lock(Tables tables, Workspace workspace)
      throws IOException, InterruptedException {
    return TableRun.start(tables, workspace, "a backup", settings, console);
  }

  private static List<TableName> existing(Tables tables) throws IOException {
    TableSettings names = tables.settings();
    List<TableName> existing = new ArrayList<>();
    for (TableName name :
        List.of(
            names.store(), names.state(), names.aggregates(), names.byTime(), names.byMeter())) {
      if (tables.exists(name)) {
        existing.add(name);
      }
    }
    return existing;
  }
}
