package io.meterflow.operations.status;

import io.meterflow.operations.oozie.Coordinator;
import io.meterflow.operations.oozie.Jobs;
import io.meterflow.operations.oozie.WorkflowRun;
import io.meterflow.operations.status.DayStatus.State;
import io.meterflow.pipeline.DayRecord;
import io.meterflow.pipeline.DayRecords;
import io.meterflow.pipeline.Landing;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.RunDays;
import io.meterflow.pipeline.RunMarker;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.CoordinatorAction;

/** All that is known of a workflow's days at one moment. */
public final class Board {
  private final Root root;
  private final DayRecords records;
  private final List<Coordinator> coordinators;
  private final Map<LocalDate, CoordinatorAction> actions = new HashMap<>();
  private final List<WorkflowRun> runs;
  private final List<RunMarker> directRuns;

  /** With no jobs, Oozie is not asked. */
  public Board(Root root, Optional<Jobs> jobs) throws IOException {
    this.root = root;
    records = new DayRecords(root);
    coordinators = jobs.isPresent() ? jobs.get().coordinators() : List.of();
    for (Coordinator coordinator : coordinators) {
      actions.keySet().removeIf(coordinator.schedule().days()::contains);
      actions.putAll(jobs.orElseThrow().openActions(coordinator));
    }
    runs = jobs.isPresent() ? jobs.get().openRuns() : List.of();
    directRuns = RunMarker.all(root);
  }

  public List<Coordinator> coordinators() {
    return coordinators;
  }

  public boolean hasLiveRun() {
    return runs.stream().anyMatch(WorkflowRun::isLive)
        || directRuns.stream().anyMatch(RunMarker::live);
  }

  public NavigableSet<LocalDate> days() throws IOException {
    NavigableSet<LocalDate> days = records.days();
    days.addAll(root.landingDays());
    days.addAll(actions.keySet());
    runs.forEach(run -> run.days().map(RunDays::each).ifPresent(days::addAll));
    directRuns.forEach(run -> days.addAll(RunDays.each(run.days())));
    return days;
  }

  /** Whether a coordinator has the day before it, or in hand. */
  public boolean hasOpenAction(LocalDate day) {
    CoordinatorAction action = actions.get(day);
    return action != null && stateOf(action).isUnderWay();
  }

  /** The workflow job that says most about a day: one that runs, or else the latest. */
  public Optional<String> latestRun(LocalDate day) throws IOException {
    Optional<DayRecord> record = records.find(day);
    Optional<RunMarker> direct = directRunAfter(record, day);
    return runAfter(record, day)
        .map(WorkflowRun::id)
        .or(() -> direct.map(RunMarker::id))
        .or(() -> record.map(DayRecord::run));
  }

  public List<DayStatus> of(List<LocalDate> days) throws IOException {
    List<DayStatus> statuses = new ArrayList<>();
    for (LocalDate day : days) {
      statuses.add(of(day));
    }
    return statuses;
  }

  public DayStatus of(LocalDate day) throws IOException {
    Optional<DayRecord> record = records.find(day);
    Optional<WorkflowRun> run = runAfter(record, day);
    Optional<RunMarker> direct = directRunAfter(record, day);
    if (direct.isPresent() && run.filter(WorkflowRun::isLive).isEmpty()) {
      return DayStatus.of(
          day, direct.get().live() ? State.RUNNING : State.KILLED, "by meterflow run");
    }
    if (run.isPresent()) {
      return of(day, run.get());
    }
    Optional<Instant> delivered = new Landing(root, day).flaggedAt();
    if (record.isPresent()) {
      DayRecord last = record.get();
      boolean redelivered = delivered.filter(last.started()::isBefore).isPresent();
      if (last.outcome() == DayRecord.Outcome.MISSING) {
        return delivered.isPresent()
            ? DayStatus.of(day, State.STAGED, "")
            : DayStatus.of(day, State.MISSING, last.note());
      }
      return new DayStatus(
          day,
          State.valueOf(last.outcome().name()),
          Optional.of(Duration.between(last.started(), last.finished())),
          record,
          ((redelivered ? "A newer delivery waits for a run. " : "") + last.note()).strip());
    }
    CoordinatorAction action = actions.get(day);
    State state = action == null ? State.KILLED : stateOf(action);
    if (delivered.isPresent() && (state == State.KILLED || state == State.MISSING)) {
      return DayStatus.of(day, State.STAGED, "");
    }
    if (action == null) {
      return DayStatus.of(day, State.MISSING, lack(new Landing(root, day).flag()));
    }
    if (state != State.WAITING && state != State.MISSING) {
      return DayStatus.of(day, state, Objects.requireNonNullElse(action.getErrorMessage(), ""));
    }
    // With input logic, Oozie puts the input's name and a # in front.
    String awaited =
        Objects.requireNonNullElse(action.getMissingDependencies(), "").replaceFirst("^\\w+#", "");
    return DayStatus.of(
        day, state, delivered.isPresent() || awaited.isEmpty() ? "" : lack(new Path(awaited)));
  }

  private static String lack(Path file) {
    return "no " + file.toUri().getPath();
  }

  /** A run that has not left the day's record, and came after the one that has. */
  private Optional<WorkflowRun> runAfter(Optional<DayRecord> record, LocalDate day) {
    return runs.stream()
        .filter(run -> run.covers(day))
        .filter(run -> record.isEmpty() || isAfter(run, record.get()))
        .max(Comparator.comparing(WorkflowRun::isLive).thenComparing(WorkflowRun::created));
  }

  /** The same for a run without Oozie. */
  private Optional<RunMarker> directRunAfter(Optional<DayRecord> record, LocalDate day) {
    Optional<RunMarker> latest =
        directRuns.stream()
            .filter(run -> run.days().contains(day))
            .max(Comparator.comparing(RunMarker::live).thenComparing(RunMarker::id));
    if (latest.isEmpty() || record.isEmpty()) {
      return latest;
    }
    boolean after =
        !latest.get().id().equals(record.get().run())
            && (latest.get().live() || latest.get().started().isAfter(record.get().finished()));
    return after ? latest : Optional.empty();
  }

  private static boolean isAfter(WorkflowRun run, DayRecord record) {
    // Oozie gives times in whole seconds.
    return !run.id().equals(record.run())
        && (run.isLive() || run.created().plusSeconds(1).isAfter(record.finished()));
  }

  private static DayStatus of(LocalDate day, WorkflowRun run) {
    State state =
        run.isSuspended()
            ? State.SUSPENDED
            : run.isLive()
                ? State.RUNNING
                : run.failure().isPresent() ? State.FAILED : State.KILLED;
    return new DayStatus(
        day,
        state,
        Optional.of(run.duration()),
        Optional.empty(),
        run.isLive() ? run.activity() : run.failure().orElse(""));
  }

  private static State stateOf(CoordinatorAction action) {
    return switch (action.getStatus()) {
      case WAITING -> State.WAITING;
      case READY, SUBMITTED -> State.QUEUED;
      case RUNNING, SUCCEEDED -> State.RUNNING;
      case SUSPENDED -> State.SUSPENDED;
      case TIMEDOUT -> State.MISSING;
      case FAILED -> State.FAILED;
      case KILLED, IGNORED, SKIPPED -> State.KILLED;
    };
  }
}
