package io.meterflow.tables.store;

import io.meterflow.engine.Md5;
import io.meterflow.engine.history.Commit;
import io.meterflow.engine.history.MeterChange;
import io.meterflow.engine.history.MetersFileChanges;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Units;
import io.meterflow.meters.points.Installations;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.command.Words;
import io.meterflow.tables.TableRun;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** Gives a store another meters file. To a later run, that is a change like any delivery. */
public final class MetersFileCommit {
  private MetersFileCommit() {}

  /** Returns a line for the summary, unless the store has that file already. */
  public static Optional<String> apply(TableRun run, Store store, Installations file)
      throws IOException, InterruptedException {
    Installations before = store.metersFile();
    if (before.rows().equals(file.rows())) {
      return Optional.empty();
    }
    Map<Md5, MeterChange> changes =
        MetersFileChanges.between(
            before,
            file,
            new StoreCells(store.tables(), store.commits()),
            store.commits(),
            Runtime.getRuntime().maxMemory());
    MeterChange all = MeterChange.none();
    Packer list = new Packer();
    changes.forEach(
        (point, change) -> {
          all.addAll(change);
          change.pack(point.pack(list));
        });
    long stamp = run.state().nextStamp();
    store.putMetersFile(stamp, file, stamp);
    run.lock().check();
    store.commit(
        new Commit(
            stamp, Commit.Kind.METERS_FILE, new DaySet(), all.touched(), all, 0, 0, Units.NONE),
        list.toByteArray());
    return Optional.of(
        "Stored a new meters file, which bears on the readings of "
            + Words.counted(changes.size(), "point")
            + ".");
  }
}
