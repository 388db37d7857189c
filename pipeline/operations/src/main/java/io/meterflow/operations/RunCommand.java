package io.meterflow.operations;

import io.meterflow.meters.DayRange;
import io.meterflow.operations.release.Release;
import io.meterflow.operations.status.Board;
import io.meterflow.operations.status.StatusTable;
import io.meterflow.pipeline.PipelineSettings;
import io.meterflow.pipeline.PropertyFiles;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.RunDays;
import io.meterflow.pipeline.steps.DirectRun;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The run command. */
@Command(
    name = "run",
    sortOptions = false,
    header = "Run a workflow's steps here, without Oozie.",
    customSynopsis = {
      "meterflow run [WORKFLOW] --day DAY [--dry-run] [key=value...]",
      "       meterflow run [WORKFLOW] --from DAY --to DAY [--restate]",
      "           [--dry-run] [key=value...]"
    },
    description = {
      "",
      "Does what Oozie would, and returns when the days are done. It needs no deploy, so cron or"
          + " another scheduler can call it. If there is a release, its settings are the defaults.",
      ""
    },
    footer = {"", "Example:", "  meterflow run --day 2024-03-31"})
public final class RunCommand extends JobCommand {
  @Mixin private WorkflowName name;

  @Option(
      names = "--day",
      paramLabel = "DAY",
      order = 1,
      description = "The local day, as 2017-03-26.")
  private @Nullable LocalDate day;

  @Option(names = "--from", paramLabel = "DAY", order = 2, description = "The first of several.")
  private @Nullable LocalDate from;

  @Option(names = "--to", paramLabel = "DAY", order = 3, description = "The last of them.")
  private @Nullable LocalDate to;

  @Mixin private Restate restate;

  @Mixin private DryRun dryRun;

  @Override
  protected void execute(Settings given, Console console) throws IOException, InterruptedException {
    DayRange days = days();
    Site site = Site.open(name.workflow(), given, console);
    Root root = site.root();
    Settings settings =
        Release.newest(root).map(Release::settings).orElse(Settings.DEFAULTS).withAll(given.all());
    PipelineSettings.check(settings);
    DroppedSettings.checkLastRun(root, settings, console);
    site.requireReady(settings);
    if (dryRun.wanted) {
      console.print("Would run " + root.workflow().label() + " for " + days + ".");
      return;
    }

    root.create();
    PropertyFiles.write(
        root.fs(),
        root.state("settings"),
        DroppedSettings.guarded(settings),
        "The settings of the last run that the next may not leave out");
    DirectRun.run(root, days, restate.wanted, settings, site.conf(), console);
    console.print(StatusTable.format(new Board(root, Optional.empty()).of(RunDays.each(days))));
  }

  private DayRange days() {
    if (day != null && from == null && to == null) {
      return RunDays.of(day, day);
    }
    if (day == null && from != null && to != null) {
      return RunDays.of(from, to);
    }
    throw new BadInputException("Give either --day DAY, or --from DAY and --to DAY.");
  }
}
