package io.meterflow.daiad;

import static java.util.Objects.requireNonNull;

import io.meterflow.daiad.imports.Import;
import io.meterflow.daiad.layout.DayFinder;
import io.meterflow.daiad.layout.Partition;
import io.meterflow.daiad.migration.Migration;
import io.meterflow.daiad.mirror.Mirror;
import io.meterflow.meters.DaySet;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.Tables;
import io.meterflow.tables.state.StateTable;
import io.meterflow.tables.store.Store;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.io.TimeRange;

/** Keeps the store and DAIAD's tables in step, for a run that holds their lock. */
public final class Adapter {
  private final TableRun run;
  private final Store store;
  private final Settings settings;
  private final Console console;
  private final boolean hasTable;
  private final Optional<Mirror> mirror;

  public Adapter(TableRun run, Settings settings, Console console) throws IOException {
    this.run = run;
    this.settings = settings;
    this.console = console;
    store = Store.open(run.tables());
    hasTable = run.tables().exists(run.tables().settings().byTime());
    mirror =
        Mirror.isOn(settings, hasTable) ? Optional.of(new Mirror(run, store)) : Optional.empty();
  }

  /** Whether a dataset has a store or a table by time. */
  public static boolean hasReadings(Tables tables) throws IOException {
    return tables.exists(tables.settings().store()) || tables.exists(tables.settings().byTime());
  }

  public Store store() {
    return store;
  }

  public Optional<Mirror> mirror() {
    return mirror;
  }

  /**
   * Makes the store whole before a run uses it: migrates it, finishes a mirror that a dead run left
   * behind, and reads what others have written.
   */
  public void catchUp(Import.Request request) throws IOException, InterruptedException {
    if (run.state().format() < StateTable.FORMAT) {
      new Migration(run, store, settings, console).run(request.zones(), hasTable);
    }
    if (mirror.isPresent()) {
      mirror.get().catchUp();
    }
    if (hasTable) {
      boolean changedDelivered =
          new Import(run, store, settings, console).run(request, mirror.isPresent());
      if (mirror.isPresent() && changedDelivered) {
        mirror.get().catchUp();
      } else if (mirror.isPresent()) {
        mirror.get().skipCommits();
      }
    }
  }

  /** The days whose cells in the table by time were written or deleted since a timestamp. */
  public DaySet changedSince(ZoneId zone, long timestamp) throws IOException {
    return hasTable
        ? requireNonNull(
            DayFinder.changed(
                    run.tables(),
                    Partition.of(run.tables()),
                    List.of(zone),
                    List.of(TimeRange.from(timestamp)))
                .get(zone))
        : new DaySet();
  }
}
