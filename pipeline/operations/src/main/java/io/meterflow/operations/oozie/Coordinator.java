package io.meterflow.operations.oozie;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.CoordinatorJob;
import org.apache.oozie.client.Job;
import org.apache.oozie.client.OozieClient;

/** A coordinator job on the server, as it stood when it was listed. */
public record Coordinator(CoordinatorJob job) {
  private static final Set<Job.Status> ENDED =
      EnumSet.of(
          Job.Status.SUCCEEDED,
          Job.Status.DONEWITHERROR,
          Job.Status.KILLED,
          Job.Status.FAILED,
          Job.Status.IGNORED);

  /** The job that runs a release's coordinator of that name. */
  public static Properties submission(String name, Schedule schedule, Path release)
      throws IOException {
    Properties job = Oozie.job(schedule.parameters());
    job.setProperty(OozieClient.COORDINATOR_APP_PATH, release + "/coordinators/" + name);
    return job;
  }

  public String id() {
    return job.getId();
  }

  public Schedule schedule() {
    return Schedule.of(job);
  }

  public boolean isLive() {
    return !ENDED.contains(job.getStatus());
  }

  /** Whether it will not come to the days that it has left. */
  public boolean wasCutShort() {
    return !isLive()
        && job.getStatus() != Job.Status.SUCCEEDED
        && job.getStatus() != Job.Status.DONEWITHERROR;
  }

  public boolean isSuspended() {
    return job.getStatus().name().contains("SUSPENDED");
  }

  /** Whether it has made the action of a nominal time. */
  public boolean hasReached(Instant nominalTime) {
    return job.getNextMaterializedTime() != null
        && job.getNextMaterializedTime().toInstant().isAfter(nominalTime.plus(Duration.ofHours(2)));
  }

  public String release() {
    return job.getAppPath().replaceFirst(".*/releases/([^/]+)/.*", "$1");
  }

  /** The job that moves it to a release. Oozie refuses any change to its times. */
  public Properties movedTo(Path release) throws IOException {
    Properties moved = submission(job.getAppName(), schedule(), release);
    moved.setProperty("start", Schedule.format(job.getStartTime().toInstant()));
    moved.setProperty("end", Schedule.format(job.getEndTime().toInstant()));
    moved.setProperty("zone", job.getTimeZone());
    return moved;
  }

  @Override
  public String toString() {
    return "coordinator " + job.getAppName() + " (" + id() + "), for " + schedule();
  }
}
