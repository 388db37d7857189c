package io.meterflow.operations.oozie;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.meterflow.meters.DayRange;
import io.meterflow.pipeline.RunDays;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Versions;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;

/** A workflow job on the server, as it stood when it was asked for. */
public record WorkflowRun(WorkflowJob job, Optional<DayRange> days) {
  static WorkflowRun of(WorkflowJob job) {
    Configuration parameters = new Configuration(false);
    parameters.addResource(new ByteArrayInputStream(job.getConf().getBytes(UTF_8)));
    try {
      return new WorkflowRun(
          job,
          Optional.of(RunDays.parse(parameters.get("day", ""), parameters.get("lastDay", ""))));
    } catch (BadInputException noDays) {
      return new WorkflowRun(job, Optional.empty());
    }
  }

  public String id() {
    return job.getId();
  }

  public Instant created() {
    return job.getCreatedTime().toInstant();
  }

  public Duration duration() {
    return Duration.between(
        created(), job.getEndTime() == null ? Instant.now() : job.getEndTime().toInstant());
  }

  public boolean covers(LocalDate day) {
    return days.filter(range -> range.contains(day)).isPresent();
  }

  public boolean wasStartedBy(Coordinator coordinator) {
    return job.getParentId() != null && job.getParentId().startsWith(coordinator.id() + "@");
  }

  public boolean isSuspended() {
    return job.getStatus() == WorkflowJob.Status.SUSPENDED;
  }

  public boolean isLive() {
    return isSuspended()
        || job.getStatus() == WorkflowJob.Status.PREP
        || job.getStatus() == WorkflowJob.Status.RUNNING;
  }

  public boolean hasSucceeded() {
    return job.getStatus() == WorkflowJob.Status.SUCCEEDED;
  }

  /** The steps that are under way, each with the fault for which it waits, if any. */
  public String activity() {
    return job.getActions().stream()
        .filter(
            action ->
                action.getType().equals("java")
                    && (action.getEndTime() == null
                        || action.getStatus() == WorkflowAction.Status.USER_RETRY))
        .map(
            action ->
                action.getName()
                    + (hasFault(action) ? ", to be tried again after: " + fault(action) : ""))
        .collect(joining(", "));
  }

  /** A launcher on the wrong Java never reaches a step, which would have put that in words. */
  private static String fault(WorkflowAction action) {
    String message = action.getErrorMessage();
    return message.startsWith("The step ") ? message : Versions.explain(message).orElse(message);
  }

  private static boolean hasFault(WorkflowAction action) {
    return action.getErrorMessage() != null && action.getStatus() != WorkflowAction.Status.RUNNING;
  }

  /** Empty if it has not failed, or was killed from outside. */
  public Optional<String> failure() {
    return job.getActions().stream()
        .filter(action -> action.getErrorMessage() != null)
        .filter(
            action ->
                action.getType().equals(":KILL:")
                    || action.getStatus() == WorkflowAction.Status.FAILED)
        .map(WorkflowRun::fault)
        .findFirst()
        .or(
            () ->
                Optional.of(
                        "Oozie could not go on. 'meterflow logs --oozie --job "
                            + id()
                            + "' says why.")
                    .filter(any -> job.getStatus() == WorkflowJob.Status.FAILED));
  }

  @Override
  public String toString() {
    return "workflow "
        + job.getAppName()
        + " ("
        + id()
        + ")"
        + days.map(range -> ", for " + range).orElse("");
  }
}
