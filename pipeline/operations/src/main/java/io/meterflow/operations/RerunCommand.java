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

/** The rerun command. */
@Command(
    name = "rerun",
    sortOptions = false,
    header = "Run a range of days again.",
    customSynopsis =
        "meterflow rerun [WORKFLOW] --from DAY --to DAY [--restate] [--wait] [--dry-run]",
    description = {
      "",
      "One workflow job covers every day of the range, whether or not a coordinator ever ran it,"
          + " and aggregates once. A day with bad input fails alone and keeps its earlier export.",
      ""
    },
    footer = {"", "Example:", "  meterflow rerun --from 2024-01-01 --to 2024-03-31 --wait"})
public final class RerunCommand extends JobCommand {
  @Mixin private WorkflowName name;

  @Option(
      names = "--from",
      required = true,
      paramLabel = "DAY",
      order = 1,
      description = "The first local day, as 2017-03-26.")
  private LocalDate from;

  @Option(
      names = "--to",
      required = true,
      paramLabel = "DAY",
      order = 2,
      description = "The last local day.")
  private LocalDate to;

  @Option(
      names = "--wait",
      order = 3,
      description = "Show progress, and exit with 1 if any day fails.")
  private boolean wait;

  @Mixin private Restate restate;

  @Mixin private DryRun dryRun;

  @Override
  protected void execute(Settings settings, Console console)
      throws IOException, InterruptedException {
    DayRange days = RunDays.of(from, to);
    Submission.run(
        Site.open(name.workflow(), settings, console), days, restate.wanted, wait, dryRun.wanted);
  }
}
