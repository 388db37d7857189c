package io.meterflow.operations;

import io.meterflow.ingest.Delivery;
import io.meterflow.ingest.DeliveryJob;
import io.meterflow.meters.Dataset;
import io.meterflow.operations.release.Release;
import io.meterflow.pipeline.Landing;
import io.meterflow.pipeline.Members;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.RunDays;
import io.meterflow.pipeline.Workflow;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The stage command. */
@Command(
    name = "stage",
    sortOptions = false,
    header = "Check a day's files, and put them in its landing folder.",
    customSynopsis = {
      "meterflow stage --day DAY [--readings PATH...] [--forecasts PATH...]",
      "                       [--groups FILE] [--users FILE] [--dry-run] [key=value...]",
      "       meterflow stage WORKFLOW --day DAY --files PATH... [--dry-run] [key=value...]"
    },
    description = {
      "",
      "The day appears whole or not at all. Readings or forecasts replace those staged for it"
          + " before, and the next run withdraws what only the earlier files gave. Settings that"
          + " start with input. stay with the files. Groups and users serve every run from now on.",
      ""
    },
    footer = {
      "",
      "Example:",
      "  meterflow stage --day 2024-04-03 --readings examples/readings.csv \\",
      "      --groups examples/groups.csv --users examples/users.csv"
    })
public final class StageCommand extends JobCommand {
  @Mixin private WorkflowName workflow;

  @Option(
      names = "--day",
      required = true,
      paramLabel = "DAY",
      order = 1,
      description = "The local day of the delivery, as 2017-03-26.")
  private LocalDate day;

  @Option(
      names = "--readings",
      arity = "1..*",
      paramLabel = "PATH",
      order = 2,
      description = "Files, folders or globs. Where two files disagree, the later wins.")
  private List<String> readings = new ArrayList<>();

  @Option(
      names = "--forecasts",
      arity = "1..*",
      paramLabel = "PATH",
      order = 3,
      description = "The same for forecasts.")
  private List<String> forecasts = new ArrayList<>();

  @Option(
      names = "--groups",
      paramLabel = "FILE",
      order = 4,
      description = "Lines of type;group key;area key;serial;time zone.")
  private @Nullable String groups;

  @Option(
      names = "--users",
      paramLabel = "FILE",
      order = 5,
      description = "Lines of serial;user key;username.")
  private @Nullable String users;

  @Option(
      names = "--files",
      arity = "1..*",
      paramLabel = "PATH",
      order = 6,
      description = "The input of plug-outliers or phasor-stats, which their runs check.")
  private List<String> files = new ArrayList<>();

  @Mixin private DryRun dryRun;

  @Override
  protected void execute(Settings settings, Console console)
      throws IOException, InterruptedException {
    boolean ofMeters =
        !readings.isEmpty() || !forecasts.isEmpty() || groups != null || users != null;
    boolean forMeters = workflow.workflow() == Workflow.METER_DAILY;
    if (ofMeters != forMeters
        || files.isEmpty() != forMeters
        || workflow.workflow() == Workflow.RECORD_FINDER) {
      throw new BadInputException(
          "Give --readings, --forecasts, --groups or --users for meter-daily, and --files for"
              + " plug-outliers or phasor-stats.");
    }
    RunDays.of(day, day);
    Landing landing = new Landing(Site.open(workflow.workflow(), settings, console).root(), day);
    Configuration local = fileJobConf(settings, false);
    Map<String, TextFile> members = new TreeMap<>();
    Map<String, List<FileStatus>> parts =
        forMeters
            ? checkMeters(landing.root(), members, settings, console)
            : Map.of(Landing.FILES, byName(InputPaths.expand(files, local)));
    if (!dryRun.wanted) {
      upload(landing, members, parts, settings, local)
          .ifPresent(
              replaced ->
                  console.print(
                      "The earlier files are in "
                          + replaced
                          + (forMeters
                              ? ". The next run withdraws the readings that only they gave."
                              : "")));
    }
    String verb = dryRun.wanted ? "Would stage " : "Staged ";
    members.keySet().forEach(name -> console.print(verb + landing.root().members(name)));
    parts.forEach(
        (part, staged) ->
            console.print(
                verb
                    + Words.counted(staged.size(), "file")
                    + " in "
                    + new Path(landing.folder(), part)));
  }

  /** Their order means nothing, and in this one they can share a folder. */
  private static List<FileStatus> byName(List<FileStatus> found) {
    return found.stream().sorted(Comparator.comparing(file -> file.getPath().getName())).toList();
  }

  /**
   * Reads all files as a run would. It adds the member files, and returns the rest by subfolder.
   */
  private Map<String, List<FileStatus>> checkMeters(
      Root root, Map<String, TextFile> members, Settings settings, Console console)
      throws IOException, InterruptedException {
    Settings effective =
        Release.newest(root)
            .map(Release::settings)
            .orElse(Settings.DEFAULTS)
            .withAll(settings.all());
    Configuration local = fileJobConf(settings, false);

    if (users != null) {
      MemberFiles.users(Optional.of(users), effective, local, console);
      members.put(Root.USERS, MemberFiles.find(users, effective, local));
    }
    if (groups != null) {
      effective =
          Members.inZoneOf(MemberFiles.groups(groups, effective, local, console), effective);
      members.put(Root.GROUPS, MemberFiles.find(groups, effective, local));
    } else if (root.fs().exists(root.members(Root.GROUPS))) {
      effective =
          Members.inZoneOf(
              MemberFiles.groups(
                  Members.current(root).groups(),
                  Members.inUtf8(effective),
                  root.fs().getConf(),
                  console),
              effective);
    }
    Map<String, List<FileStatus>> parts = new LinkedHashMap<>();
    for (Dataset dataset : Dataset.ALL) {
      List<String> paths = dataset == Dataset.READINGS ? readings : forecasts;
      if (!paths.isEmpty()) {
        Delivery delivery =
            new Delivery(dataset, day, InputPaths.expand(paths, local), "", effective);
        DeliveryJob.check(delivery, local, console);
        parts.put(dataset.label(), delivery.files());
      }
    }
    return parts;
  }

  private static Optional<Path> upload(
      Landing landing,
      Map<String, TextFile> members,
      Map<String, List<FileStatus>> parts,
      Settings given,
      Configuration local)
      throws IOException, InterruptedException {
    Map<String, String> reading = given.given();
    reading.keySet().removeIf(key -> !key.startsWith("input.") && !key.equals("meterflow.zone"));
    try (DraftDelivery staging = new DraftDelivery(landing)) {
      for (Map.Entry<String, TextFile> file : members.entrySet()) {
        staging.addMembers(file.getKey(), file.getValue(), local);
      }
      for (Map.Entry<String, List<FileStatus>> part : parts.entrySet()) {
        staging.addFiles(part.getKey(), part.getValue(), reading, local);
      }
      return staging.publish();
    }
  }
}
