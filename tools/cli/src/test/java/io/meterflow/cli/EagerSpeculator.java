package io.meterflow.cli;

import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.v2.api.records.TaskId;
import org.apache.hadoop.mapreduce.v2.app.AppContext;
import org.apache.hadoop.mapreduce.v2.app.job.event.TaskAttemptStatusUpdateEvent.TaskAttemptStatus;
import org.apache.hadoop.mapreduce.v2.app.job.event.TaskEvent;
import org.apache.hadoop.mapreduce.v2.app.job.event.TaskEventType;
import org.apache.hadoop.mapreduce.v2.app.speculate.Speculator;
import org.apache.hadoop.mapreduce.v2.app.speculate.SpeculatorEvent;

/** Runs in a job's master, and starts a speculative attempt beside each task's second one. */
public final class EagerSpeculator implements Speculator {
  private final AppContext master;
  private final Map<TaskId, Integer> started = new HashMap<>();

  public EagerSpeculator(Configuration unused, AppContext master) {
    this.master = master;
  }

  @Override
  public void handle(SpeculatorEvent event) {
    if (event.getType() == EventType.ATTEMPT_START
        && started.merge(event.getTaskID(), 1, Integer::sum) == 2) {
      master
          .getEventHandler()
          .handle(new TaskEvent(event.getTaskID(), TaskEventType.T_ADD_SPEC_ATTEMPT));
    }
  }

  @Override
  public void handleAttempt(TaskAttemptStatus status) {}
}
