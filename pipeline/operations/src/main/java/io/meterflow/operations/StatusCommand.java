package io.meterflow.operations;

import io.meterflow.meters.DayRange;
import io.meterflow.operations.oozie.Coordinator;
import io.meterflow.operations.status.Board;
import io.meterflow.operations.status.DayStatus;
import io.meterflow.operations.status.StatusTable;
import io.meterflow.results.Interval;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The status command. */
@Command(
    name = "status",
    sortOptions = false,
    header = "Show how each day stands.",
    customSynopsis = "meterflow status [WORKFLOW] [--from DAY] [--to DAY]",
    description = {
      "",
      "With no dates, it shows the last 31 days and every earlier one that is not done.",
      ""
    },
    footer = {"", "Example:", "  meterflow status --from 2024-03-01"})
public final class StatusCommand extends JobCommand {
  private static final int RECENT_DAYS = 31;

  @Mixin private WorkflowName name;

  @Option(
      names = "--from",
      paramLabel = "DAY",
      order = 1,
      description = "The first local day, as 2017-03-26.")
  private @Nullable LocalDate from;

  @Option(names = "--to", paramLabel = "DAY", order = 2, description = "The last local day.")
  private @Nullable LocalDate to;

  @Override
  protected void execute(Settings settings, Console console) throws IOException {
    DayRange wanted = Interval.of(from, to);
    Site site = Site.open(name.workflow(), settings, console);
    Board board = site.board();
    List<Coordinator> live = board.coordinators().stream().filter(Coordinator::isLive).toList();
    for (Coordinator coordinator : live) {
      console.print(
          "The "
              + coordinator
              + ", "
              + (coordinator.isSuspended() ? "is suspended" : "runs")
              + " on the release "
              + coordinator.release()
              + ".");
    }
    if (live.isEmpty()) {
      console.print("No coordinator of " + name.workflow().label() + " is running.");
    }
    List<LocalDate> days = board.days().stream().filter(wanted::contains).toList();
    List<DayStatus> shown = new ArrayList<>();
    for (int at = 0; at < days.size(); at++) {
      DayStatus day = board.of(days.get(at));
      if (from != null || days.size() - at <= RECENT_DAYS || day.state() != DayStatus.State.DONE) {
        shown.add(day);
      }
    }
    console.print(
        shown.isEmpty()
            ? "No day has been staged or run under " + site.root().path() + "."
            : StatusTable.format(shown));
  }
}
