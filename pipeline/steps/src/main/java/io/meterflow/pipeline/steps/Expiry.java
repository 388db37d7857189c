package io.meterflow.pipeline.steps;

import io.meterflow.engine.plan.Version;
import io.meterflow.ingest.Receipt;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Span;
import io.meterflow.pipeline.Landing;
import io.meterflow.pipeline.Retention;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.Workflow;
import io.meterflow.runtime.BadInputException;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.store.Store;
import io.meterflow.tables.store.StoreLedger;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Deletes what is older than the release keeps, at the end of a run that holds the locks. */
final class Expiry {
  private final CurrentRun run;
  private final Root root;
  private final FileSystem fs;

  private Expiry(CurrentRun run) {
    this.run = run;
    root = run.root();
    fs = root.fs();
  }

  static void run(CurrentRun run, List<TableRun> locked, ZoneId zone)
      throws IOException, InterruptedException {
    Retention keep = Retention.from(run.settings());
    if (keep.equals(new Retention(Optional.empty(), Optional.empty(), Optional.empty()))) {
      return;
    }
    // A mistyped day must not expire what is recent, so it counts from no later than the readings.
    TableRun main = locked.get(0);
    int read =
        StoreLedger.versions(main.tables()).values().stream()
            .mapToInt(Version::horizon)
            .filter(day -> day != DaySet.FIRST)
            .min()
            .orElse(Store.open(main.tables()).commits().lastDay(zone, main.stamp()));
    LocalDate last =
        LocalDate.ofEpochDay(
            Math.min(
                Math.min(run.days().last().toEpochDay(), read), LocalDate.now(zone).toEpochDay()));
    Function<Integer, LocalDate> firstKept = days -> last.minusDays(days - 1L);
    Expiry expiry = new Expiry(run);
    if (keep.landing().isPresent()) {
      expiry.deleteLanding(firstKept.apply(keep.landing().get()));
    }
    if (keep.exports().isPresent()) {
      expiry.deleteFolders(firstKept.apply(keep.exports().get()), "");
    }
    for (TableRun tables : keep.readings().isPresent() ? locked : List.<TableRun>of()) {
      LocalDate first = firstKept.apply(keep.readings().get());
      OptionalLong before =
          new ExpiredValues(tables, run.console()).deleteBefore((int) first.toEpochDay());
      if (before.isPresent()) {
        expiry.deleteCopies(tables.tables().settings().dataset(), first, before.getAsLong());
      }
    }
  }

  /** A folder that no run has taken as it is now stays, since its readings are nowhere else. */
  private void deleteLanding(LocalDate firstKept) throws IOException {
    LatestReceipts receipts = new LatestReceipts(root);
    for (LocalDate day : root.landingDays().headSet(firstKept)) {
      Landing landing = new Landing(root, day);
      boolean taken;
      try {
        taken =
            landing.flaggedAt().isPresent()
                && landing.deliveries(run.settings()).stream()
                    .allMatch(
                        delivery ->
                            receipts
                                .find(delivery.dataset(), day)
                                .filter(
                                    receipt ->
                                        !receipt.isPending()
                                            && receipt.fingerprint().equals(delivery.fingerprint()))
                                .isPresent());
      } catch (BadInputException refused) {
        taken = false;
      }
      if (taken) {
        delete(landing.folder());
      }
    }
  }

  /** A receipt goes with its last value. */
  private void deleteCopies(Dataset dataset, LocalDate firstKept, long before) throws IOException {
    deleteLanding(firstKept);
    for (Receipt receipt : root.receipts(dataset).all()) {
      if (receipt.day().isBefore(firstKept)
          && !receipt.isPending()
          && !fs.exists(root.landing(receipt.day()))
          && !receipt.times().overlaps(new Span(before, Span.ALWAYS.end()))) {
        root.receipts(dataset).remove(receipt);
      }
    }
    deleteFolders(firstKept, "/{meter-hours,forecasts,rejected,set-aside}.*");
  }

  /** Deletes the exports and forecasts of earlier days, or only their files that match a glob. */
  private void deleteFolders(LocalDate firstKept, String files) throws IOException {
    for (Root each : List.of(root, new Root(fs, root.path(), Workflow.METER_USAGE))) {
      for (Function<LocalDate, Path> place :
          List.<Function<LocalDate, Path>>of(each::export, each::forecasts)) {
        for (LocalDate day : each.daysOf(place).headSet(firstKept)) {
          for (FileStatus found : fs.globStatus(new Path(place.apply(day) + files))) {
            delete(found.getPath());
          }
        }
      }
    }
  }

  private void delete(Path path) throws IOException {
    fs.delete(path, true);
    run.console().print("Deleted " + path.toUri().getPath() + ", which has expired.");
  }
}
