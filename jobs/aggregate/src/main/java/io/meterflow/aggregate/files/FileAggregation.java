package io.meterflow.aggregate.files;

import io.meterflow.aggregate.fold.MergeJob;
import io.meterflow.aggregate.fold.Ungrouped;
import io.meterflow.engine.fold.GroupFold;
import io.meterflow.fleet.FileFleet;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.Group;
import io.meterflow.meters.Membership;
import io.meterflow.meters.pass.Rules;
import io.meterflow.readings.Tally;
import io.meterflow.readings.members.LookAlikes;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.results.ResultFile;
import io.meterflow.results.ResultRows;
import io.meterflow.results.ResultSettings;
import io.meterflow.runtime.Background;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Stopwatch;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.OutputKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;

/** Runs the two jobs that turn files of readings into a folder of results. */
public final class FileAggregation {

  private final FileRequest request;
  private final Workspace workspace;
  private final Configuration conf;
  private final OutputFolder folder;
  private final Console console;
  private final int rankingLength;
  private final ResultSettings results;
  private final Stopwatch stopwatch;

  private FileAggregation(
      FileRequest request,
      Workspace workspace,
      OutputFolder folder,
      Console console,
      Stopwatch stopwatch) {
    this.request = request;
    this.workspace = workspace;
    this.conf = workspace.conf();
    this.folder = folder;
    this.console = console;
    this.stopwatch = stopwatch;
    rankingLength = GroupFold.rankingLength(request.settings());
    results = ResultSettings.from(request.settings());
  }

  public static void run(FileRequest typed, Configuration conf, Console console)
      throws IOException, InterruptedException {
    Stopwatch stopwatch = new Stopwatch();
    FileRequest request = FilePlaces.locate(typed, conf);
    Map<Dataset, List<FileStatus>> files = new EnumMap<>(Dataset.class);
    for (Map.Entry<Dataset, List<String>> input : request.inputs().entrySet()) {
      files.put(input.getKey(), InputPaths.expand(input.getValue(), conf));
    }
    try (Workspace workspace = Workspace.open(conf, request.settings(), console);
        OutputFolder folder =
            OutputFolder.open(
                OutputKind.AGGREGATES,
                UserPaths.resolve(request.out(), conf),
                inputs(request, files, conf),
                conf)) {
      Summary summary =
          new FileAggregation(request, workspace, folder, console, stopwatch).aggregate(files);
      SummaryJson.write(summary, folder);
      folder.publish();
      console.print(SummaryText.of(summary, folder.target()));
    }
  }

  private static List<FileStatus> inputs(
      FileRequest request, Map<Dataset, List<FileStatus>> files, Configuration conf)
      throws IOException {
    List<FileStatus> inputs = new ArrayList<>(InputPaths.expand(request.master().paths(), conf));
    files.values().forEach(inputs::addAll);
    return inputs;
  }

  private Summary aggregate(Map<Dataset, List<FileStatus>> files)
      throws IOException, InterruptedException {
    FileFleet fleet =
        new FileFleet(files, request.master(), request.settings(), workspace, console);
    Membership membership = fleet.master().membership(fleet.zone());
    Map<Integer, DatedMembers> dated = fleet.dated();
    Function<Rules, MeterPlan> plans =
        rules ->
            new MeterPlan(
                request.days(),
                request.settings(),
                rules.unit(),
                request.format(),
                fleet.zone(),
                dated);
    stopwatch.lap("prepare");

    FileFleet.Read read =
        fleet.read((rules, partials) -> meterJob(fleet, plans.apply(rules), partials));
    Ungrouped.Meters ungrouped =
        Ungrouped.read(
            conf, read.output(), LookAlikes.checkOfUngrouped(membership, request.settings()));
    stopwatch.lap("read");

    Map<Dataset, Tally> tallies = new EnumMap<>(Dataset.class);
    for (Dataset dataset : fleet.input().datasets()) {
      tallies.put(dataset, read.findings().tally(dataset));
    }
    read.findings().report(folder, fleet.zone(), console);
    FileReport report = new FileReport(request, fleet, read, folder, conf);
    report.addBands(files.getOrDefault(Dataset.FORECASTS, List.of()));
    Map<String, Long> rows = writeResults(fleet, read, plans.apply(read.rules()), report);
    rows.putAll(
        MeterFiles.write(conf, read.output(), results.meterFiles(), request.format(), folder));
    if (Stream.of(ResultFile.AGGREGATES, ResultFile.BALANCE)
        .flatMap(
            file ->
                tallies.keySet().stream().map(dataset -> file.fileName(dataset, request.format())))
        .allMatch(name -> rows.getOrDefault(name, 0L) == 0)) {
      console.warn(
          "No reading of a group's member lies in "
              + (request.days().equals(DayRange.ALWAYS)
                  ? "the input"
                  : "the years of " + request.days())
              + ", so the files have no rows.");
    }

    report.write(console.warnings());
    stopwatch.lap("write");
    return new Summary(
        fleet.input(),
        tallies,
        membership.groups().size(),
        ungrouped,
        rows,
        request.days(),
        fleet.zone(),
        read.rules().unit(),
        rankingLength,
        console.warnings(),
        stopwatch.laps());
  }

  private Job meterJob(FileFleet fleet, MeterPlan plan, Path partials) throws IOException {
    Job job = fleet.newJob("aggregate meters", MeterReducer.class, ResultRows.class);
    MemberFiles.MEMBERSHIP.attach(workspace, job, fleet.master().membership(fleet.zone()));
    MeterPlan.CACHED.attach(workspace, job, plan);
    job.setReducerClass(MeterReducer.class);
    MergeJob.writePartials(job, partials);
    return job;
  }

  /** Starting the job and joining its parts each leave a core idle, which the report takes. */
  private Map<String, Long> writeResults(
      FileFleet fleet, FileFleet.Read read, MeterPlan plan, FileReport report)
      throws IOException, InterruptedException {
    Membership membership = fleet.master().membership(fleet.zone());
    Map<Dataset, List<Group>> groups = new EnumMap<>(Dataset.class);
    fleet
        .input()
        .datasets()
        .forEach(dataset -> groups.put(dataset, membership.counted(read.points(dataset)).groups()));
    Path parts = folder.draft("_parts");
    Job job = fleet.newJob("aggregate groups", MeterReducer.class, ResultRows.class);
    workspace.addCode(job, request.format().libraries());
    Path written =
        workspace.tasksCanReach(parts) && UserPaths.fitsConfiguration(parts)
            ? parts
            : workspace.path("parts");
    MergeJob.configure(job, read.output(), membership.groups(), rankingLength);

    Counters counters;
    Map<String, Long> incidents;
    Background<Map<String, Long>> ofMeters = Background.start(report::collectMeters);
    try {
      ResultsOutputFormat.configure(workspace, job, groups, fleet.master().users(), plan, written);
      counters = workspace.run(job, "Writing");
    } finally {
      // After a failure too, or it would write into a draft that has been removed.
      incidents = ofMeters.await();
    }
    if (!written.equals(parts)) {
      FileUtil.copy(written.getFileSystem(conf), written, folder.fileSystem(), parts, false, conf);
    }

    Map<String, Long> rows = new LinkedHashMap<>();
    Background<Map<String, Long>> ofGroups = Background.start(() -> report.collectGroups(parts));
    try {
      rows.putAll(ResultsOutputFormat.join(job, parts, groups.keySet(), counters, folder));
      rows.putAll(incidents);
    } finally {
      rows.putAll(ofGroups.await());
    }
    folder.fileSystem().delete(parts, true);
    return rows;
  }
}
