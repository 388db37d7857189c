package io.meterflow.operations.oozie;

import static java.util.stream.Collectors.joining;

import io.meterflow.pipeline.Root;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.WorkflowJob;

/** The jobs of a workflow that run from a root's releases, whoever submitted them. */
public final class Jobs {
  private static final int MOST_JOBS = 1000;
  private static final int MOST_ACTIONS = 100_000;

  private final Oozie oozie;
  private final Root root;
  private final Map<String, WorkflowRun> ended = new HashMap<>();

  public Jobs(Oozie oozie, Root root) {
    this.oozie = oozie;
    this.root = root;
  }

  /** The oldest first. */
  public List<Coordinator> coordinators() throws IOException {
    String filter =
        root.workflow().coordinators().stream().map(name -> "name=" + name).collect(joining(";"));
    return oozie.ask(client -> client.getCoordJobsInfo(filter, 1, MOST_JOBS)).stream()
        .filter(job -> isOwn(job.getAppPath()))
        .map(Coordinator::new)
        .sorted(
            Comparator.comparing((Coordinator each) -> each.job().getCreatedTime().toInstant())
                .thenComparing(Coordinator::id))
        .toList();
  }

  /** A coordinator's actions that have not succeeded, by day. */
  public Map<LocalDate, CoordinatorAction> openActions(Coordinator coordinator) throws IOException {
    Map<LocalDate, CoordinatorAction> actions = new HashMap<>();
    Schedule schedule = coordinator.schedule();
    oozie
        .ask(
            client ->
                client.getCoordJobInfo(coordinator.id(), "status!=SUCCEEDED", 1, MOST_ACTIONS))
        .getActions()
        .forEach(
            action -> actions.put(schedule.dayOf(action.getNominalTime().toInstant()), action));
    return actions;
  }

  /** The workflow jobs that have not succeeded, the newest first. */
  public List<WorkflowRun> openRuns() throws IOException {
    String filter =
        Stream.of(WorkflowJob.Status.values())
            .filter(status -> status != WorkflowJob.Status.SUCCEEDED)
            .map(status -> ";status=" + status)
            .collect(joining("", "name=" + root.workflow().label(), ""));
    List<WorkflowRun> runs = new ArrayList<>();
    for (WorkflowJob listed : oozie.ask(client -> client.getJobsInfo(filter, 1, MOST_JOBS))) {
      WorkflowRun known = ended.get(listed.getId());
      WorkflowRun run =
          known != null && known.job().getRun() == listed.getRun() ? known : run(listed.getId());
      if (!run.isLive()) {
        ended.put(run.id(), run);
      }
      if (isOwn(run.job().getAppPath()) && !run.hasSucceeded()) {
        runs.add(run);
      }
    }
    return runs;
  }

  public WorkflowRun run(String id) throws IOException {
    return WorkflowRun.of(oozie.ask(client -> client.getJobInfo(id)));
  }

  private boolean isOwn(String application) {
    return new Path(application)
        .toUri()
        .getPath()
        .startsWith(root.releases().toUri().getPath() + "/");
  }
}
