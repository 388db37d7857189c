package io.meterflow.fleet;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.Md5;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.Group;
import io.meterflow.meters.Units;
import io.meterflow.meters.Zones;
import io.meterflow.meters.pass.Horizon;
import io.meterflow.meters.pass.Rules;
import io.meterflow.meters.points.Installations;
import io.meterflow.readings.Count;
import io.meterflow.readings.UnitWarnings;
import io.meterflow.readings.mapreduce.Findings;
import io.meterflow.readings.mapreduce.InputFiles;
import io.meterflow.readings.mapreduce.MeterReader;
import io.meterflow.readings.mapreduce.ReadingsInputFormat;
import io.meterflow.readings.members.LookAlikes;
import io.meterflow.readings.members.MasterData;
import io.meterflow.readings.members.MasterFiles;
import io.meterflow.readings.members.MetersUnit;
import io.meterflow.readings.members.RuleSettings;
import io.meterflow.readings.members.SerialsSeen;
import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.job.TaskFaults;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.settings.Settings;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import org.jspecify.annotations.Nullable;

/** Files of readings with their master data, checked and ready for a job. */
public final class FileFleet implements Fleet {
  private static final ZoneId MARKET_TIME = ZoneId.of("Etc/GMT-10");

  /** Makes a job that has a reducer on {@link PointReader}, and writes to a folder. */
  @FunctionalInterface
  public interface Jobs {
    Job make(Rules rules, Path output) throws IOException;
  }

  /** What a job left, and the rules that it had. */
  public record Read(Path output, Counters counters, Findings findings, Rules rules) {
    /** How many supply points have values. */
    public int points(Dataset dataset) {
      return (int) counters.findCounter(PointReader.POINTS, dataset.name()).getValue();
    }
  }

  private final Workspace workspace;
  private final Console console;
  private final InputFiles input;
  private final ZoneId zone;
  private final MasterData master;
  private final Rules rules;
  private @Nullable Findings findings;

  public FileFleet(
      Map<Dataset, List<FileStatus>> files,
      MasterFiles paths,
      Settings given,
      Workspace workspace,
      Console console)
      throws IOException, InterruptedException {
    this.workspace = workspace;
    this.console = console;
    Configuration conf = workspace.conf();
    MasterData members = MasterData.ofMembers(paths, given, conf, console);
    boolean grouped = members.groups().isPresent();
    Optional<ZoneId> named =
        members
            .zone(given)
            .or(() -> grouped ? Optional.empty() : given.find("input.time.zone", Zones::parse));
    boolean open = named.isEmpty() && grouped;
    input =
        InputFiles.inspect(
            files,
            open ? given : given.with("meterflow.zone", named.orElse(Zones.UTC).getId()),
            conf,
            console);
    zone = named.orElse(!grouped && input.isNem12() ? MARKET_TIME : Zones.UTC);
    master = members.withMeters(paths, open ? Optional.empty() : Optional.of(zone), given, conf);
    rules =
        RuleSettings.read(given, paths.holidays(), Rules.DEFAULT, conf)
            .in(MetersUnit.of(input.units(), meters(), 0));
  }

  public InputFiles input() {
    return input;
  }

  @Override
  public ZoneId zone() {
    return zone;
  }

  @Override
  public MasterData master() {
    return master;
  }

  @Override
  public Rules rules() {
    return rules;
  }

  public Installations meters() {
    return master.meters().orElse(Installations.NONE);
  }

  @Override
  public Map<Integer, DatedMembers> dated() {
    return DatedMembers.of(master.membership(zone), master.users());
  }

  /** A job whose tasks have the code for reading, and that of some classes. */
  public Job newJob(String name, Class<?>... code) throws IOException {
    Stream<Class<?>> own =
        Stream.of(FileFleet.class, MeterReader.class, Md5.class, Group.class, IntArrayList.class);
    return workspace.newJob(name, Stream.concat(own, Stream.of(code)).toArray(Class<?>[]::new));
  }

  /** Runs a job on some serials, or on all if none is named. It does not check what it read. */
  public Read run(Rules under, Set<String> only, Jobs jobs)
      throws IOException, InterruptedException {
    Path output = workspace.path(OwnedPaths.newName("points-"));
    Job job = jobs.make(under, output);
    ReadingsInputFormat.configure(workspace, job, input);
    FleetSample.configure(job);
    FilePlan.CACHED.attach(workspace, job, new FilePlan(under, meters(), only));
    Counters counters = workspace.run(job, "Reading");
    return new Read(
        output, counters, new Findings(input, workspace.conf(), output, counters), under);
  }

  /** Throws if a job's totals could not be trusted. Returns the rules that its input calls for. */
  public Rules check(Read read) throws IOException {
    Units units = read.findings.check();
    UnitWarnings.ifAssumed(units, console);
    return rules.in(
        MetersUnit.of(units, meters(), read.findings.tally(Dataset.READINGS).get(Count.METERS)));
  }

  /** Runs a job on every point, and checks its input. */
  public Read read(Jobs jobs) throws IOException, InterruptedException {
    Read read = run(rules, Set.of(), jobs);
    Rules right = check(read);
    // A unit that no file's head showed can change that of the totals.
    return right.equals(rules) ? read : run(right, Set.of(), jobs);
  }

  @Override
  public Done forEachPoint(String name, Class<? extends PointTask.Factory> work, Setup setup)
      throws IOException, InterruptedException {
    Read read =
        read(
            (under, output) -> {
              Job job = newJob(name, work);
              job.setReducerClass(PointReducer.class);
              PointTasks.configure(job, work, zone, output);
              job.getConfiguration().setBoolean(PointReducer.CHECKS_SPELLING, checksSpelling());
              setup.apply(job);
              return job;
            });
    findings = read.findings;
    return new Done(read.output, read.rules);
  }

  /** Whether serials that look alike must be refused, since no groups file says which are meant. */
  public boolean checksSpelling() {
    return master.groups().isEmpty() && !LookAlikes.areMeant(input.settings());
  }

  @Override
  public List<String> report(OutputFolder folder) throws IOException {
    Findings found = requireNonNull(findings);
    found.report(folder, zone, console);
    return found.tally(Dataset.READINGS).describe(Dataset.READINGS, input.files().size());
  }

  private record Sampled(ZoneId zone, Installations meters, Horizon sample)
      implements PointTask.Surroundings {
    @Override
    public int horizon() {
      return sample.lastDay(zone);
    }

    @Override
    public int lastWholeDay() {
      return sample.lastWholeDay(zone);
    }
  }

  /** Gives a task each point's readings. */
  public static final class PointReducer
      extends Reducer<Text, BytesWritable, LongWritable, BytesWritable> {
    static final String CHECKS_SPELLING = "meterflow.internal.checks-spelling";

    @Override
    public void run(Context task) throws IOException, InterruptedException {
      TaskFaults.report(
          task,
          () -> {
            SerialsSeen seen =
                new SerialsSeen(task.getConfiguration().getBoolean(CHECKS_SPELLING, false));
            try (PointReader points = new PointReader(task);
                PointTask work =
                    PointTasks.open(
                        task,
                        new Sampled(
                            PointTasks.zone(task), points.installations(), points.horizon()))) {
              points.forEachOfReadings(
                  (point, passes) -> {
                    seen.add(point);
                    work.accept(point, passes);
                  });
            }
          });
    }
  }
}
