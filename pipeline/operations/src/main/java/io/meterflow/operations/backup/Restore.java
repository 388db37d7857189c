package io.meterflow.operations.backup;

import io.meterflow.meters.Dataset;
import io.meterflow.operations.release.Deployment;
import io.meterflow.operations.release.Release;
import io.meterflow.pipeline.Root;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Restores a backup on an empty cluster. The tables carry a mark until all is in place. It keeps
 * other commands off them, and lets a restore that was stopped be run again.
 *
 * @param conf the cluster's configuration, fitted to jobs that read the folder
 */
public record Restore(
    Root root,
    Configuration cluster,
    Path folder,
    Configuration conf,
    Settings settings,
    Console console) {
  /** Returns what was done, or in a dry run what would be. */
  public String run(boolean dryRun) throws IOException, InterruptedException {
    FileSystem fs = folder.getFileSystem(conf);
    Catalog catalog = Catalog.verify(fs, folder);
    try (Tables hbase = Tables.open(conf, TableSettings.from(settings, Dataset.READINGS));
        Admin admin = hbase.admin()) {
      List<TableCopy> missing = new ArrayList<>();
      List<TableCopy> marked = new ArrayList<>();
      List<String> others = new ArrayList<>();
      for (TableCopy table : catalog.tables()) {
        if (!admin.tableExists(table.table())) {
          missing.add(table);
        } else if (catalog
            .taken()
            .equals(admin.getDescriptor(table.table()).getValue(Tables.RESTORING))) {
          marked.add(table);
        } else {
          others.add(table.name());
        }
      }
      boolean onlyMarksAreLeft = missing.isEmpty() && !marked.isEmpty() && !others.isEmpty();
      if (!onlyMarksAreLeft) {
        requireEmpty(others, !marked.isEmpty());
      }
      String contents =
          " the backup of " + catalog.taken() + " to " + root.path() + ":" + catalog.contents();
      if (dryRun) {
        return "Would restore" + contents;
      }
      if (!onlyMarksAreLeft) {
        for (TableCopy table : missing) {
          table.create(hbase, catalog.taken());
          marked.add(table);
        }
        new RootCopy(root, fs, folder).restore(catalog.root());
        try (Workspace workspace = Workspace.open(conf, settings, console)) {
          for (TableCopy table : catalog.tables()) {
            table.fill(workspace, folder);
          }
        }
        deployAgain();
      }
      for (TableCopy table : marked) {
        admin.modifyTable(
            TableDescriptorBuilder.newBuilder(admin.getDescriptor(table.table()))
                .removeValue(Bytes.toBytes(Tables.RESTORING))
                .build());
      }
      return "Restored" + contents;
    }
  }

  private void requireEmpty(List<String> tables, boolean begun) throws IOException {
    if (!tables.isEmpty()) {
      throw new BadInputException(
          "A restore needs a cluster without the backup's tables, and this one has "
              + String.join(", ", tables)
              + ". Nothing was changed.");
    }
    if (!begun && root.fs().exists(root.path()) && root.fs().listStatus(root.path()).length > 0) {
      throw new BadInputException(
          "A restore needs an empty root, and "
              + root.path()
              + " has files. Move them away, or set meterflow.root. Nothing was changed.");
    }
  }

  /** A release has its cluster's addresses, so a job of a restored one would write to the old. */
  private void deployAgain() throws IOException, InterruptedException {
    Optional<Release> newest = Release.newest(root);
    if (newest.isPresent()) {
      Deployment deployment =
          new Deployment(root, newest.get().settings().withAll(settings.all()), cluster);
      deployment.upload();
      console.print(
          "Deployed the settings of "
              + newest.get().name()
              + " to "
              + deployment.release().folder());
    }
  }
}
