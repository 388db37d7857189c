package io.meterflow.operations.status;

import io.meterflow.meters.DayRange;
import io.meterflow.operations.oozie.Coordinator;
import io.meterflow.operations.oozie.Jobs;
import io.meterflow.operations.oozie.Schedule;
import io.meterflow.operations.oozie.WorkflowRun;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.RunDays;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.ReportedFailure;
import io.meterflow.runtime.command.Words;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What --wait does: it shows changes as they come, then the days, and throws unless all are done.
 */
public record Watch(Root root, Jobs jobs, Console console) {
  private static final long POLL_MILLIS = 500;
  private static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(5);

  private <T> T poll(Polls.Question<T> question) throws IOException, InterruptedException {
    return new Polls(console, PATIENCE, PAUSE_AFTER_FAILURE).answerTo(question);
  }

  public void run(String id, DayRange days) throws IOException, InterruptedException {
    String shown = "";
    WorkflowRun run = poll(() -> jobs.run(id));
    for (; run.isLive() && !run.isSuspended(); run = poll(() -> jobs.run(id))) {
      if (!run.activity().isEmpty() && !run.activity().equals(shown)) {
        shown = run.activity();
        console.progressLine(Words.number(run.duration().toSeconds()) + " s: " + shown);
      }
      Thread.sleep(POLL_MILLIS);
    }
    conclude(RunDays.each(days));
    if (!run.hasSucceeded()) {
      throw new ReportedFailure("The " + run + ", did not succeed. " + run.failure().orElse(""));
    }
  }

  /** Waits for the days of a schedule that are due by now. */
  public void coordinator(String id, Schedule schedule) throws IOException, InterruptedException {
    Instant now = Instant.now();
    List<LocalDate> due =
        schedule.each().takeWhile(day -> !schedule.dueTime(day).isAfter(now)).toList();
    if (due.isEmpty()) {
      console.print("No day is due before " + schedule.dueTime(schedule.days().first()) + ".");
      return;
    }
    Map<LocalDate, String> shown = new HashMap<>();
    while (poll(() -> showChanges(id, schedule, due, shown))) {
      Thread.sleep(2 * POLL_MILLIS);
    }
    conclude(due);
  }

  /** Returns whether the coordinator is still at work on those days. */
  private boolean showChanges(
      String id, Schedule schedule, List<LocalDate> due, Map<LocalDate, String> shown)
      throws IOException {
    Board board = new Board(root, Optional.of(jobs));
    for (LocalDate day : due) {
      if (board.hasOpenAction(day) || shown.containsKey(day)) {
        String line = board.of(day).describe();
        if (!line.equals(board.hasOpenAction(day) ? shown.put(day, line) : shown.remove(day))) {
          console.progressLine(line);
        }
      }
    }
    Coordinator coordinator =
        board.coordinators().stream().filter(each -> each.id().equals(id)).findAny().orElseThrow();
    return coordinator.isLive()
        && !coordinator.isSuspended()
        && (!shown.isEmpty() || !coordinator.hasReached(schedule.dueTime(due.get(due.size() - 1))));
  }

  private void conclude(List<LocalDate> days) throws IOException, InterruptedException {
    List<DayStatus> statuses = poll(() -> new Board(root, Optional.of(jobs)).of(days));
    console.print(StatusTable.format(statuses));
    statuses.stream()
        .filter(day -> day.state() == DayStatus.State.INCOMPLETE)
        .forEach(day -> console.warn(day.day() + " is incomplete. " + day.noteInOneLine()));
    List<String> undone =
        statuses.stream()
            .filter(day -> !day.state().isPublished())
            .map(day -> day.day().toString())
            .toList();
    if (!undone.isEmpty()) {
      String which = Words.some(undone, undone.size(), 5);
      throw new ReportedFailure("Not done: " + which + "." + pointToLogs(statuses));
    }
  }

  /** A day that never ran has none. */
  private String pointToLogs(List<DayStatus> days) {
    String workflow = root.workflow().label();
    return days.stream()
        .filter(day -> !day.state().isPublished() && day.duration().isPresent())
        .findFirst()
        .map(day -> " See 'meterflow logs " + workflow + " --day " + day.day() + "'.")
        .orElse("");
  }
}
