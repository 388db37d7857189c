package io.meterflow.operations;

import io.meterflow.operations.backup.Backup;
import io.meterflow.operations.release.Release;
import io.meterflow.pipeline.PropertyFiles;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.Workflow;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The backup command. */
@Command(
    name = "backup",
    sortOptions = false,
    header = "Copy the tables and the root to a folder.",
    customSynopsis = "meterflow backup --to DIR [--dry-run] [key=value...]",
    description = {
      "",
      "It holds the tables' locks, so runs wait for it. The tables are those of the newest release,"
          + " and of the last run.",
      ""
    },
    footer = {"", "Example:", "  meterflow backup --to hdfs://archive/backups/2024-04-03"})
public final class BackupCommand extends JobCommand {
  @Option(
      names = "--to",
      required = true,
      paramLabel = "DIR",
      order = 1,
      description = "A new folder: local, or a URI.")
  private String to = "";

  @Mixin private DryRun dryRun;

  @Override
  protected void execute(Settings given, Console console) throws IOException, InterruptedException {
    Root root = Site.open(Workflow.METER_DAILY, given, console).root();
    Settings settings = settingsOf(root, given);
    BackupFolder folder = BackupFolder.at(to, settings);
    console.print(
        new Backup(root, folder.path(), folder.conf(), settings, console).take(dryRun.wanted));
  }

  /** Throws if the release and the last run name different tables, and the user has not chosen. */
  private static Settings settingsOf(Root root, Settings given) throws IOException {
    Map<String, String> pipeline = new HashMap<>();
    Release.newest(root).ifPresent(release -> pipeline.putAll(release.settings().all()));
    PropertyFiles.read(root.fs(), root.state("settings"))
        .forEach(
            (key, ofRun) -> {
              String ofRelease = pipeline.put(key, ofRun);
              if (key.contains(".table.")
                  && ofRelease != null
                  && !ofRelease.equals(ofRun)
                  && !given.all().containsKey(key)) {
                throw new BadInputException(
                    "%s is %s in the newest release, and %s in the last run. Give the one to back up."
                        .formatted(key, ofRelease, ofRun));
              }
            });
    return Settings.DEFAULTS.withAll(pipeline).withAll(given.all());
  }
}
