package io.meterflow.ingest;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.Zones;
import io.meterflow.readings.mapreduce.Findings;
import io.meterflow.readings.mapreduce.InputFiles;
import io.meterflow.readings.mapreduce.MeterReader;
import io.meterflow.readings.mapreduce.ReadingsInputFormat;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.job.Intermediates;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.DigestRanges;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.bulk.TableWrites;
import io.meterflow.tables.readings.Partition;
import io.meterflow.tables.state.ChangeWindow;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/**
 * Runs the two jobs that load files into the tables. Nothing is written until all of the input has
 * been read and found good.
 */
final class Ingestion {
  private static final long WRITES_WORTH_HFILES = 200_000;

  private final TableRun run;
  private final InputFiles input;
  private final Console console;
  private final Workspace workspace;
  private final TableSettings names;

  private Ingestion(TableRun run, InputFiles input, Console console) {
    this.run = run;
    this.input = input;
    this.console = console;
    workspace = run.workspace();
    names = run.tables().settings();
  }

  /**
   * Loads files of one dataset. The report, if one is wanted, is a folder for rejected.csv and
   * set-aside.csv.
   */
  static void run(
      Dataset dataset,
      List<String> typed,
      Optional<String> report,
      Settings settings,
      Configuration conf,
      Console console)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    TableSettings names = TableSettings.from(settings, dataset);
    Places places = new Places(conf, settings);
    List<String> paths = new ArrayList<>();
    for (String path : typed) {
      paths.add(places.input(path));
    }
    InputFiles input =
        InputFiles.inspect(
            Map.of(dataset, InputPaths.expand(paths, conf)), settings, conf, console);
    input.requireSerials();
    try (OutputFolder folder =
            report.isEmpty()
                ? null
                : OutputFolder.open(
                    OutputFolder.Kind.INGEST_REPORT,
                    UserPaths.resolve(places.output(report.get(), paths), conf),
                    conf);
        Tables tables = Tables.open(conf, names);
        Workspace workspace = Workspace.open(conf, settings, console);
        TableRun run = TableRun.start(tables, workspace, "an ingest", settings, console)) {
      List<String> summary = new Ingestion(run, input, console).load(folder);
      console.print(
          String.join("\n", summary)
              + "\nFinished in "
              + Words.seconds(Duration.ofNanos(System.nanoTime() - start))
              + ".");
    }
  }

  private List<String> load(@Nullable OutputFolder report)
      throws IOException, InterruptedException {
    IngestPlan plan = plan();
    Path writes = workspace.path("writes");
    Counters counters = workspace.run(compareJob(plan, writes), "Reading");
    Findings findings = new Findings(input, workspace.conf(), writes, counters);
    findings.check();
    Function<IngestCount, Long> count = which -> counters.findCounter(which).getValue();
    if (count.apply(IngestCount.WRITES) > 0) {
      NewTables.create(
          run.tables(),
          TimeExtent.read(workspace.conf(), writes).orElseThrow(),
          count.apply(IngestCount.NEW));
      TableWrites.run(
          run,
          List.of(names.byTime(), names.byMeter()),
          count.apply(IngestCount.WRITES) >= WRITES_WORTH_HFILES,
          () -> {
            Job job = newJob("ingest write", plan);
            WriteJob.configure(job, writes);
            return job;
          });
      run.lock().check();
      ChangeWindow.noteIngest(run.state(), run.stamp());
    }
    if (report == null) {
      findings.warn(console, "--report DIR lists them all");
    } else {
      findings.report(report, input.inputSettings().zone().orElse(Zones.UTC), console);
      report.publish();
    }
    List<String> summary =
        new ArrayList<>(
            findings.tally(names.dataset()).describe(names.dataset(), input.files().size()));
    summary.add("Stored them in " + names.byTime() + " and " + names.byMeter() + ".");
    summary.add(
        "  "
            + Words.number(count.apply(IngestCount.NEW))
            + " new, "
            + Words.number(count.apply(IngestCount.CHANGED))
            + " changed, "
            + Words.number(count.apply(IngestCount.UNCHANGED))
            + " already there; "
            + Words.counted(count.apply(IngestCount.NEIGHBOURS), "stored neighbour")
            + " corrected");
    return summary;
  }

  private IngestPlan plan() throws IOException {
    Tables tables = run.tables();
    tables.find(names.aggregates());
    List<Partition> partitions =
        tables.find(names.byTime()).isPresent() ? Partition.of(tables, console) : List.of();
    boolean hasHistory =
        tables.find(names.byMeter()).isPresent() && !tables.isEmpty(names.byMeter());
    if (!hasHistory && !partitions.isEmpty()) {
      console.warn(
          names.byMeter()
              + " has no rows, so each meter's first new reading cannot follow on from those in "
              + names.byTime()
              + ". Check meterflow.table.by-meter.");
    }
    return new IngestPlan(names, partitions, hasHistory, run.stamp());
  }

  private Job compareJob(IngestPlan plan, Path writes) throws IOException {
    Job job = newJob("ingest compare", plan);
    ReadingsInputFormat.configure(workspace, job, input);
    job.setMapperClass(DigestMapper.class);
    job.setMapOutputKeyClass(BytesWritable.class);
    job.setPartitionerClass(DigestRanges.class);
    job.setReducerClass(CompareReducer.class);
    Intermediates.writeTo(job, writes, BytesWritable.class);
    return job;
  }

  private Job newJob(String name, IngestPlan plan) throws IOException {
    Job job = run.newJob(name, Ingestion.class, MeterReader.class);
    IngestPlan.CACHED.attach(workspace, job, plan);
    return job;
  }
}
