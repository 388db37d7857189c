package io.meterflow.ingest;

import io.meterflow.daiad.Adapter;
import io.meterflow.daiad.imports.Import;
import io.meterflow.daiad.mirror.Mirror;
import io.meterflow.engine.history.Commit;
import io.meterflow.engine.history.MeterDelivery;
import io.meterflow.meters.Units;
import io.meterflow.meters.Zones;
import io.meterflow.meters.points.Installations;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.UnitWarnings;
import io.meterflow.readings.mapreduce.MeterReader;
import io.meterflow.runtime.Background;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.aggregates.AggregateKeys;
import io.meterflow.tables.store.MetersFileCommit;
import io.meterflow.tables.store.Store;
import io.meterflow.tables.store.StoreUpdate;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;

/** One ingest, by a run that holds the lock: a commit to the store, and then the mirror. */
final class Ingest {
  private final TableRun run;
  private final Adapter adapter;
  private final StoreUpdate update;
  private final Console console;
  private Units delivered = Units.NONE;

  /** A meters file goes first, so that the values are judged under it. */
  Ingest(TableRun run, Optional<Installations> meters, Settings settings, Console console)
      throws IOException, InterruptedException {
    this.run = run;
    this.console = console;
    // An unusable table of aggregates is refused now, and not after the input has been read.
    run.tables().exists(run.tables().settings().aggregates());
    adapter = new Adapter(run, settings, console);
    adapter.catchUp(
        Import.Request.ofChanges(InputSettings.from(settings).zone().orElse(Zones.UTC)));
    if (meters.isPresent()) {
      MetersFileCommit.apply(run, adapter.store(), meters.get()).ifPresent(console::print);
    }
    update = new StoreUpdate(run, adapter.store(), Commit.Kind.DELIVERY);
  }

  Workspace workspace() {
    return run.workspace();
  }

  Store store() {
    return adapter.store();
  }

  /** Says which units the values are in. Throws unless the store can take them. */
  void state(Units units) {
    StoreUnits.check(store(), units);
    update.state(units);
    delivered = units;
  }

  /** The job that works out the new cells, for the caller to give a map side. */
  Job newJob(Class<? extends Reducer<?, ?, BytesWritable, BytesWritable>> reducer)
      throws IOException {
    Job job = update.newJob("ingest compare", reducer, MeterReader.class, Adapter.class);
    Optional<Mirror> mirror = adapter.mirror();
    job.getConfiguration()
        .setBoolean(MeterIngest.OLDER_REGISTERS, mirror.isPresent() && mirror.get().hasHistory());
    return job;
  }

  /** The output of that job. */
  Path output() {
    return update.output();
  }

  /** Commits what that job worked out, and returns the lines of a summary. */
  List<String> commit(Counters counters) throws IOException, InterruptedException {
    Function<MeterDelivery.Count, Long> count = which -> counters.findCounter(which).getValue();
    Units before = store().commits().units();
    UnitWarnings.refuseIfFarApart(
        count.apply(MeterDelivery.Count.UNITS_ALIKE),
        count.apply(MeterDelivery.Count.UNITS_FAR_APART),
        before.and(delivered));
    TableSettings names = run.tables().settings();
    Background<Boolean> aggregates =
        Background.start(
            () -> {
              if (counters.findCounter(MeterDelivery.Count.NEW).getValue() > 0) {
                run.tables().createIfMissing(names.aggregates(), AggregateKeys.splits());
              }
              return true;
            });
    try {
      update.write(counters);
    } finally {
      aggregates.await();
    }
    update.commit();
    if (!before.isAssumed()) {
      UnitWarnings.ifAssumed(before.and(delivered), console);
    }
    if (adapter.mirror().isPresent()) {
      adapter.mirror().get().catchUp();
    }
    long withdrawn = count.apply(MeterDelivery.Count.WITHDRAWN);
    long outranked = count.apply(MeterDelivery.Count.OUTRANKED);
    return List.of(
        "Stored them in "
            + names.store()
            + (adapter.mirror().isPresent()
                ? ", " + names.byTime() + " and " + names.byMeter()
                : "")
            + ".",
        "  "
            + Words.number(count.apply(MeterDelivery.Count.NEW))
            + " new, "
            + Words.number(count.apply(MeterDelivery.Count.CHANGED))
            + " changed, "
            + (withdrawn == 0 ? "" : Words.number(withdrawn) + " withdrawn, ")
            + (outranked == 0 ? "" : Words.number(outranked) + " outranked by later values, ")
            + Words.number(count.apply(MeterDelivery.Count.UNCHANGED))
            + " already there; "
            + Words.counted(count.apply(MeterDelivery.Count.NEIGHBOURS), "stored neighbour")
            + " corrected");
  }
}
