package io.meterflow.ingest;

import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.Tables;
import io.meterflow.tables.readings.Partition;
import io.meterflow.tables.readings.ReadingsProbe;
import io.meterflow.tables.state.DayLedger;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Notices tables that lack the receipts which went into them: ones that were dropped, emptied, made
 * by someone else, or restored from an older backup.
 */
final class SettledReceipts {
  private SettledReceipts() {}

  /** The end of the latest settled receipt stands for all, since it is the last to expire. */
  static boolean areStored(Receipts store, TableRun run) throws IOException {
    Tables tables = run.tables();
    if (!tables.exists(tables.settings().byTime()) || !tables.exists(tables.settings().byMeter())) {
      return false;
    }
    List<Receipt> latestFirst = new ArrayList<>(store.latest().values());
    Collections.reverse(latestFirst);
    for (Receipt receipt : latestFirst) {
      QuarterHours times = receipt.isPending() ? new QuarterHours() : receipt.contents().times();
      if (!times.isEmpty()) {
        Span end = times.last();
        // When deliveries have stopped, their readings may expire and must not come back.
        return hasReadings(tables, end) || (!store.anyPending() && wasTotalled(run, end));
      }
    }
    return true;
  }

  private static boolean hasReadings(Tables tables, Span span) throws IOException {
    return !tables.isEmpty(tables.settings().byMeter())
        && new ReadingsProbe(tables, Partition.of(tables)).probe(span, any -> true);
  }

  private static boolean wasTotalled(TableRun run, Span span) throws IOException {
    return DayLedger.loadAll(run.state()).values().stream()
        .anyMatch(ledger -> ledger.knows(new ZoneClock(ledger.zone()).dayOf(span.start())));
  }
}
