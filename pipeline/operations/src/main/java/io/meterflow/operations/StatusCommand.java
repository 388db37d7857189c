package io.meterflow.operations;

import io.meterflow.operations.oozie.Coordinator;
import io.meterflow.operations.status.Board;
import io.meterflow.operations.status.DayStatus;
import io.meterflow.operations.status.Monitoring;
import io.meterflow.operations.status.StatusTable;
import io.meterflow.pipeline.Workflow;
import io.meterflow.results.Interval;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.command.ReportedFailure;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The status command. */
@Command(
    name = "status",
    sortOptions = false,
    header = "Show how each day stands.",
    customSynopsis =
        "meterflow status [WORKFLOW] [--from DAY] [--to DAY] [--format FORMAT] [--check]",
    description = {
      "",
      "With no dates, it shows the last 31 days and every earlier one that is not done.",
      ""
    },
    footer = {"", "Example:", "  meterflow status --from 2024-03-01"})
public final class StatusCommand extends JobCommand {
  private static final int RECENT_DAYS = 31;
  private static final int CHECKED_DAYS = 7;

  enum Format {
    TABLE,
    JSON,
    PROMETHEUS
  }

  @Mixin private WorkflowName name;

  @Option(
      names = "--from",
      paramLabel = "DAY",
      order = 1,
      description = "The first local day, as 2017-03-26.")
  private @Nullable LocalDate from;

  @Option(names = "--to", paramLabel = "DAY", order = 2, description = "The last local day.")
  private @Nullable LocalDate to;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 3,
      description = "table (the default), json, or prometheus, which covers every workflow.")
  private Format format = Format.TABLE;

  @Option(
      names = "--check",
      order = 4,
      description =
          "Exit with 1 if any of the last 7 days has failed, is missing or is incomplete.")
  private boolean check;

  @Override
  protected void execute(Settings settings, Console console) throws IOException {
    Site site = Site.open(name.workflow(), settings, console);
    Board board = site.board();
    List<DayStatus> days = shownOf(board);
    switch (format) {
      case TABLE -> printTable(site, board, days, console);
      case JSON -> console.print(Monitoring.json(name.workflow(), days));
      case PROMETHEUS -> {
        Map<Workflow, List<DayStatus>> all = new EnumMap<>(Workflow.class);
        for (Workflow workflow : Workflow.values()) {
          all.put(
              workflow,
              workflow == name.workflow()
                  ? days
                  : shownOf(Site.open(workflow, settings, console).board()));
        }
        all.values().removeIf(List::isEmpty);
        console.print(Monitoring.prometheus(all, StatusCommand::alarming));
      }
    }
    if (check && !alarming(days).isEmpty()) {
      throw new ReportedFailure(
          alarming(days).stream().map(DayStatus::describe).collect(Collectors.joining("\n")));
    }
  }

  private List<DayStatus> shownOf(Board board) throws IOException {
    List<LocalDate> days = board.days().stream().filter(Interval.of(from, to)::contains).toList();
    List<DayStatus> shown = new ArrayList<>();
    for (int at = 0; at < days.size(); at++) {
      DayStatus day = board.of(days.get(at));
      if (from != null || days.size() - at <= RECENT_DAYS || day.state() != DayStatus.State.DONE) {
        shown.add(day);
      }
    }
    return shown;
  }

  /** The week ends with the last day that has had its turn, whatever today is. */
  private static List<DayStatus> alarming(List<DayStatus> days) {
    LocalDate last =
        days.stream()
            .filter(day -> day.state().isPublished() || day.state().isAlarming())
            .map(DayStatus::day)
            .max(Comparator.naturalOrder())
            .orElse(LocalDate.EPOCH);
    return days.stream()
        .filter(day -> day.state().isAlarming() && day.day().isAfter(last.minusDays(CHECKED_DAYS)))
        .toList();
  }

  private void printTable(Site site, Board board, List<DayStatus> days, Console console) {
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
    console.print(
        days.isEmpty()
            ? "No day has been staged or run under " + site.root().path() + "."
            : StatusTable.format(days));
  }
}
