package io.meterflow.operations;

import io.meterflow.operations.oozie.Coordinator;
import io.meterflow.operations.oozie.Jobs;
import io.meterflow.operations.oozie.Oozie;
import io.meterflow.operations.oozie.WorkflowRun;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.OozieClientException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Suspend, resume and kill: the same choice of jobs, with another order to Oozie. */
public abstract class ControlCommand extends JobCommand {
  private static final String ARGUMENTS = " [WORKFLOW] [--day DAY] [--dry-run]";

  @Mixin private WorkflowName name;

  @Option(
      names = "--day",
      paramLabel = "DAY",
      order = 1,
      description = "Only the workflow job that has this day, and no coordinator.")
  private @Nullable LocalDate day;

  @Mixin private DryRun dryRun;

  private final String verb;
  private final String done;
  private final Control control;

  @FunctionalInterface
  private interface Control {
    void on(OozieClient client, String id) throws OozieClientException;
  }

  private ControlCommand(String verb, String done, Control control) {
    this.verb = verb;
    this.done = done;
    this.control = control;
  }

  abstract boolean appliesTo(boolean suspended);

  @Override
  protected final void execute(Settings settings, Console console) throws IOException {
    Site site = Site.open(name.workflow(), settings, console);
    Oozie oozie = site.oozie();
    Jobs jobs = new Jobs(oozie, site.root());
    Map<String, String> chosen = new LinkedHashMap<>();
    List<Coordinator> named = jobs.coordinators().stream().filter(name::includes).toList();
    for (Coordinator coordinator : named) {
      if (day == null && coordinator.isLive() && appliesTo(coordinator.isSuspended())) {
        chosen.put(coordinator.id(), coordinator.toString());
      }
    }
    for (WorkflowRun run : jobs.openRuns()) {
      if (run.isLive()
          && appliesTo(run.isSuspended())
          && (day == null || run.covers(day))
          && (name.isOfWorkflow() || named.stream().anyMatch(run::wasStartedBy))) {
        chosen.put(run.id(), run.toString());
      }
    }
    if (chosen.isEmpty()) {
      console.print("There is nothing to " + verb + ".");
    }
    for (Map.Entry<String, String> job : chosen.entrySet()) {
      if (!dryRun.wanted) {
        oozie.tell(client -> control.on(client, job.getKey()));
      }
      console.print((dryRun.wanted ? "Would " + verb : done) + " the " + job.getValue() + ".");
    }
  }

  /** The suspend command. */
  @Command(
      name = "suspend",
      sortOptions = false,
      header = "Pause a workflow's coordinator and jobs. Running steps finish.",
      customSynopsis = "meterflow suspend" + ARGUMENTS,
      description = "",
      footer = {"", "Example:", "  meterflow suspend meter-daily"})
  public static final class Suspend extends ControlCommand {
    public Suspend() {
      super("suspend", "Suspended", OozieClient::suspend);
    }

    @Override
    boolean appliesTo(boolean suspended) {
      return !suspended;
    }
  }

  /** The resume command. */
  @Command(
      name = "resume",
      sortOptions = false,
      header = "Go on with what was suspended, and catch up.",
      customSynopsis = "meterflow resume" + ARGUMENTS,
      description = "",
      footer = {"", "Example:", "  meterflow resume meter-daily"})
  public static final class Resume extends ControlCommand {
    public Resume() {
      super("resume", "Resumed", OozieClient::resume);
    }

    @Override
    boolean appliesTo(boolean suspended) {
      return suspended;
    }
  }

  /** The kill command. */
  @Command(
      name = "kill",
      sortOptions = false,
      header = "End a workflow's coordinator and jobs. Exports stay as they are.",
      customSynopsis = "meterflow kill" + ARGUMENTS,
      description = "",
      footer = {"", "Example:", "  meterflow kill meter-daily --day 2024-03-31"})
  public static final class Kill extends ControlCommand {
    public Kill() {
      super("kill", "Killed", OozieClient::kill);
    }

    @Override
    boolean appliesTo(boolean suspended) {
      return true;
    }
  }
}
