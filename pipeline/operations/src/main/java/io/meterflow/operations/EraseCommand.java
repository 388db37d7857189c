package io.meterflow.operations;

import io.meterflow.operations.release.Release;
import io.meterflow.pipeline.PropertyFiles;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.Workflow;
import io.meterflow.pipeline.erasure.Erase;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.command.ReportedFailure;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The erase command. */
@Command(
    name = "erase",
    sortOptions = false,
    header = "Erase a meter or a user from the tables and from all files under the root.",
    customSynopsis = "meterflow erase (--serial SERIAL | --user KEY) [--dry-run] [key=value...]",
    description = {
      "",
      "It cannot be undone, so try --dry-run first. The groups' sums stay as they are. If it is"
          + " stopped, run it again.",
      ""
    },
    footer = {"", "Example:", "  meterflow erase --serial WM0000007 --dry-run"})
public final class EraseCommand extends JobCommand {
  @Option(
      names = "--serial",
      paramLabel = "SERIAL",
      order = 1,
      description = "A meter or supply point, with all of its days so far.")
  private @Nullable String serial;

  @Option(
      names = "--user",
      paramLabel = "KEY",
      order = 2,
      description =
          "A user's key. The name goes, and the days of each meter that were this user's.")
  private @Nullable String user;

  @Mixin private DryRun dryRun;

  @Override
  protected void execute(Settings given, Console console) throws IOException, InterruptedException {
    if ((serial == null) == (user == null)) {
      throw new BadInputException("Give either --serial SERIAL or --user KEY.");
    }
    Site site = Site.open(Workflow.METER_DAILY, given, console);
    Root root = site.root();
    Settings settings =
        Release.newest(root)
            .map(Release::settings)
            .orElse(Settings.DEFAULTS)
            .withAll(PropertyFiles.read(root.fs(), root.state("settings")))
            .withAll(given.all());
    for (Site each : List.of(site, Site.open(Workflow.METER_USAGE, given, console))) {
      if (!dryRun.wanted && each.board().hasLiveRun()) {
        throw new ReportedFailure(
            "A run of "
                + each.root().workflow().label()
                + " is going on, and could write the data again. Erase when it has ended.");
      }
    }
    Erase.run(
        new Erase.Request(Optional.ofNullable(serial), Optional.ofNullable(user), dryRun.wanted),
        root,
        settings,
        site.conf(),
        console);
  }
}
