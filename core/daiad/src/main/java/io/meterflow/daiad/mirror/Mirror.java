package io.meterflow.daiad.mirror;

import io.meterflow.daiad.layout.DayFinder;
import io.meterflow.daiad.layout.Partition;
import io.meterflow.daiad.layout.ReadingKeys;
import io.meterflow.engine.Md5;
import io.meterflow.engine.history.MeterChange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.TimeSet;
import io.meterflow.meters.Zones;
import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.IndexRanges;
import io.meterflow.runtime.job.Intermediates;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.bulk.Snapshots;
import io.meterflow.tables.bulk.SortedWrites;
import io.meterflow.tables.bulk.TableWrites;
import io.meterflow.tables.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.io.TimeRange;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;

/**
 * Writes the delivered readings that have changed in the store into both of DAIAD's tables. One job
 * works out the cells and a second writes them. Whatever a dead run left, the next one finishes.
 */
public final class Mirror {
  private static final long WRITES_WORTH_HFILES = 200_000;
  private static final long READINGS_WORTH_A_SNAPSHOT = 50_000;
  private static final long SMALLEST_SHARE = 50_000;
  private static final long LARGEST_SHARE = 5_000_000;

  private final TableRun run;
  private final Store store;
  private final TableSettings names;

  public Mirror(TableRun run, Store store) {
    this.run = run;
    this.store = store;
    names = run.tables().settings();
  }

  public static boolean isOn(Settings settings, boolean hasTableByTime) {
    return settings.find("meterflow.daiad.mirror", Parsers::yesOrNo).orElse(hasTableByTime);
  }

  /** Whether the table by meter may have registers from before those of the store. */
  public boolean hasHistory() throws IOException {
    return run.tables().exists(names.byMeter()) && !run.tables().isEmpty(names.byMeter());
  }

  /** Notes that the latest commits came from the tables, and need no mirroring. */
  public void skipCommits() throws IOException {
    MirrorState state = MirrorState.of(store);
    if (!state.commits().equals(List.of(store.commits().latest()))) {
      new MirrorState(List.of(store.commits().latest()), state.ownStamps()).save(run, store);
    }
  }

  public void catchUp() throws IOException, InterruptedException {
    Tables tables = run.tables();
    MirrorState state = MirrorState.of(store);
    long latest = store.commits().latest();
    boolean hasTable = tables.exists(names.byTime());
    List<Long> earlier = hasTable ? state.commits() : List.of(0L);
    if (earlier.equals(List.of(latest))) {
      return;
    }
    MirrorPlan plan =
        new MirrorPlan(
            names,
            hasTable ? Partition.of(tables) : List.of(),
            store.commits(),
            earlier,
            store.changedMeters(earlier.get(0)).map(Mirror::touched),
            run.state().nextStamp());
    if (!plan.times().isEmpty()) {
      Path writes = run.workspace().path(OwnedPaths.newName("mirror-"));
      long count = compare(plan, writes).findCounter(MirrorMapper.Count.WRITES).getValue();
      if (count > 0) {
        List<Long> ownStamps = new ArrayList<>(state.ownStamps());
        if (isUnused(plan)) {
          ownStamps.add(plan.stamp());
        }
        new MirrorState(
                Stream.concat(earlier.stream(), Stream.of(latest)).distinct().toList(), ownStamps)
            .save(run, store);
        write(plan, writes, count);
      }
    }
    skipCommits();
  }

  private static Map<Md5, TimeSet> touched(Map<Md5, MeterChange> meters) {
    return meters.entrySet().stream()
        .filter(meter -> !meter.getValue().touched().isEmpty())
        .collect(Collectors.toMap(Map.Entry::getKey, meter -> meter.getValue().touched()));
  }

  private Counters compare(MirrorPlan plan, Path writes) throws IOException, InterruptedException {
    Job job = newJob("mirror compare", plan);
    long readings =
        24L
            * plan.times().utcDays().size()
            * plan.meters().map(meters -> (long) meters.size()).orElse(store.commits().meters());
    IndexRanges.configure(
        job,
        Md5.PREFIXES,
        Engine.tasksFor(job.getConfiguration(), readings, SMALLEST_SHARE, LARGEST_SHARE));
    job.setMapperClass(MirrorMapper.class);
    job.setNumReduceTasks(0);
    Intermediates.writeTo(job, writes, BytesWritable.class);
    // Rows are looked up only in buckets that the table has reached.
    long oldest = new ReadingKeys(names.dataset()).bucketOf(plan.times().extent().start());
    boolean reads =
        plan.partitions().stream().anyMatch(partition -> partition.newestBucket() <= oldest);
    try (Snapshots snapshot =
        Snapshots.offerTo(
            job,
            run.tables(),
            reads ? List.of(names.byTime()) : List.of(),
            readings >= READINGS_WORTH_A_SNAPSHOT)) {
      return run.workspace().run(job, "Mirroring");
    }
  }

  /** Whether no other writer has a cell with the plan's timestamp, which would pass for ours. */
  private boolean isUnused(MirrorPlan plan) throws IOException {
    return DayFinder.changed(
            run.tables(),
            plan.partitions(),
            List.of(Zones.UTC),
            List.of(TimeRange.at(plan.stamp())))
        .values()
        .stream()
        .allMatch(DaySet::isEmpty);
  }

  private void write(MirrorPlan plan, Path writes, long count)
      throws IOException, InterruptedException {
    NewTables.create(run.tables(), plan.times().extent(), count / 2);
    TableWrites.run(
        run,
        List.of(names.byTime(), names.byMeter()),
        count >= WRITES_WORTH_HFILES,
        () -> {
          Job job = newJob("mirror write", plan);
          SortedWrites.configure(job, writes, Writes.Format.class);
          return job;
        });
  }

  private Job newJob(String name, MirrorPlan plan) throws IOException {
    Job job = run.newJob(name, Mirror.class);
    MirrorPlan.CACHED.attach(run.workspace(), job, plan);
    return job;
  }
}
