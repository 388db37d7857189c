package io.meterflow.operations;

import io.meterflow.operations.oozie.Coordinator;
import io.meterflow.operations.oozie.Jobs;
import io.meterflow.operations.oozie.Oozie;
import io.meterflow.operations.release.Release;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.Workflow;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.Properties;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The deploy command. */
@Command(
    name = "deploy",
    sortOptions = false,
    header = "Upload the jars, workflows and settings as a new release.",
    customSynopsis = "meterflow deploy [--move] [--dry-run] [--config FILE] [key=value...]",
    description = {
      "",
      "A release is never changed, and holds just the settings that this command is given. Later"
          + " submissions use the newest one.",
      ""
    },
    footer = {"", "Example:", "  meterflow deploy --move meterflow.mail.to=operations@example.org"})
public final class DeployCommand extends JobCommand {
  @Option(
      names = "--move",
      order = 1,
      description = "Move running coordinators to the new release, from their next day on.")
  private boolean move;

  @Mixin private DryRun dryRun;

  @Override
  protected void execute(Settings settings, Console console)
      throws IOException, InterruptedException {
    Site site = Site.open(Workflow.METER_DAILY, settings, console);
    Oozie oozie = site.oozie();
    Release release = site.deploy(dryRun.wanted);
    for (Workflow workflow : Workflow.values()) {
      for (Coordinator coordinator :
          new Jobs(oozie, Root.of(workflow, settings, site.conf())).coordinators()) {
        if (coordinator.isLive()) {
          console.print(move(oozie, coordinator, release));
        }
      }
    }
  }

  private String move(Oozie oozie, Coordinator coordinator, Release release) throws IOException {
    if (!move) {
      return "The "
          + coordinator
          + ", stays on "
          + coordinator.release()
          + ". 'meterflow deploy --move' moves it.";
    }
    if (!dryRun.wanted) {
      Properties moved = coordinator.movedTo(release.folder());
      oozie.ask(client -> client.updateCoord(coordinator.id(), moved, "false", "false"));
    }
    return (dryRun.wanted ? "Would move the " : "Moved the ")
        + coordinator
        + ", to "
        + release.name()
        + ".";
  }
}
