package io.meterflow.operations;

import io.meterflow.operations.status.Board;
import io.meterflow.pipeline.RunFolder;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The logs command. */
@Command(
    name = "logs",
    sortOptions = false,
    header = "Show what the steps of a run said.",
    customSynopsis = "meterflow logs [WORKFLOW] [--day DAY | --job ID] [--oozie]",
    description = {"", "A step's log appears when the step ends, and is kept for 30 days.", ""},
    footer = {"", "Example:", "  meterflow logs --day 2024-03-31"})
public final class LogsCommand extends JobCommand {
  @Mixin private WorkflowName name;

  @Option(
      names = "--day",
      paramLabel = "DAY",
      order = 1,
      description = "The day whose latest run to show. Default: the last day that has one.")
  private @Nullable LocalDate day;

  @Option(names = "--job", paramLabel = "ID", order = 2, description = "A job, by Oozie's id.")
  private @Nullable String job;

  @Option(names = "--oozie", order = 3, description = "Show the server's log of the job instead.")
  private boolean serverLog;

  @Override
  protected void execute(Settings settings, Console console) throws IOException {
    if (job != null && !job.matches("\\d+-\\d+-[\\w.-]+")) {
      throw new BadInputException(
          BadInputException.quote(job)
              + " is not an id of Oozie's. Give one that 'meterflow submit' printed, or --day.");
    }
    Site site = Site.open(name.workflow(), settings, console);
    String id = job != null ? job : latestRun(site.board());
    if (serverLog) {
      console.print(site.oozie().ask(client -> client.getJobLog(id)));
      return;
    }
    List<Map.Entry<String, String>> logs = new RunFolder(site.root(), id).logs();
    console.print(
        "Job "
            + id
            + (logs.isEmpty() ? " has no logs of steps. Add --oozie for the server's." : ""));
    logs.forEach(
        log -> console.print("\n[" + log.getKey() + "]\n" + log.getValue().stripTrailing()));
  }

  private String latestRun(Board board) throws IOException {
    for (LocalDate each : day != null ? List.of(day) : board.days().descendingSet()) {
      Optional<String> run = board.latestRun(each);
      if (run.isPresent()) {
        return run.get();
      }
    }
    throw new BadInputException(
        (day != null ? day + " has not" : "No day has") + " been run. See 'meterflow status'.");
  }
}
