package io.meterflow.operations;

import io.meterflow.operations.backup.Restore;
import io.meterflow.pipeline.Workflow;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The restore command. */
@Command(
    name = "restore",
    sortOptions = false,
    header = "Restore a backup on an empty cluster.",
    customSynopsis = "meterflow restore --from DIR [--dry-run] [key=value...]",
    description = {
      "",
      "It checks the whole backup first, and overwrites nothing. If it is stopped, run it again.",
      ""
    },
    footer = {"", "Example:", "  meterflow restore --from hdfs://archive/backups/2024-04-03"})
public final class RestoreCommand extends JobCommand {
  @Option(
      names = "--from",
      required = true,
      paramLabel = "DIR",
      order = 1,
      description = "The folder that 'meterflow backup' wrote.")
  private String from = "";

  @Mixin private DryRun dryRun;

  @Override
  protected void execute(Settings settings, Console console)
      throws IOException, InterruptedException {
    Site site = Site.open(Workflow.METER_DAILY, settings, console);
    BackupFolder folder = BackupFolder.at(from, settings);
    console.print(
        new Restore(site.root(), site.conf(), folder.path(), folder.conf(), settings, console)
            .run(dryRun.wanted));
  }
}
