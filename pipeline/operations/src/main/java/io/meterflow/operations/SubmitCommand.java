package io.meterflow.operations;

import io.meterflow.meters.DayRange;
import io.meterflow.pipeline.RunDays;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.LocalDate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The submit command. */
@Command(
    name = "submit",
    sortOptions = false,
    header = "Run a workflow for one day.",
    customSynopsis = "meterflow submit WORKFLOW --day DAY [--wait] [--dry-run]",
    description = {
      "",
      "Runs the newest release on Oozie, and deploys the first if there is none.",
      ""
    },
    footer = {"", "Example:", "  meterflow submit meter-daily --day 2024-03-31 --wait"})
public final class SubmitCommand extends JobCommand {
  @Mixin private WorkflowName name;

  @Option(
      names = "--day",
      required = true,
      paramLabel = "DAY",
      order = 1,
      description = "The local day, as 2017-03-26.")
  private LocalDate day;

  @Option(
      names = "--wait",
      order = 2,
      description = "Show progress, and exit with 1 if the day fails.")
  private boolean wait;

  @Mixin private DryRun dryRun;

  @Override
  protected void execute(Settings settings, Console console)
      throws IOException, InterruptedException {
    DayRange days = RunDays.of(day, day);
    Submission.run(Site.open(name.workflow(), settings, console), days, false, wait, dryRun.wanted);
  }
}
