package io.meterflow.aggregate.tables;

import static java.util.Objects.requireNonNull;

import io.meterflow.meters.DayRange;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.tables.readings.ReadingsProbe;
import io.meterflow.tables.state.DayCensus;
import io.meterflow.tables.state.DayLedger;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiPredicate;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;

/**
 * Tells days whose raw rows have expired or been purged, wholly or in part, from days that were
 * corrected. The first keep their totals; the second are read again.
 */
final class Erosion {
  /** Cells that are about to expire may not last until the job reads them. */
  private static final Duration RUN_TIME = Duration.ofHours(1);

  private final ReadingsProbe raw;
  private final DayLedger ledger;
  private final ZoneClock clock;
  private final long expiredBefore;
  private final Map<Integer, Boolean> empty = new HashMap<>();

  Erosion(ReadingsProbe raw, DayLedger ledger, ColumnFamilyDescriptor family, long now) {
    this.raw = raw;
    this.ledger = ledger;
    clock = new ZoneClock(ledger.zone());
    expiredBefore =
        family.getTimeToLive() == HConstants.FOREVER
            ? 0
            : now - family.getTimeToLive() * 1000L + RUN_TIME.toMillis();
  }

  boolean hasEroded(int number) throws IOException {
    DayLedger.Day day = ledger.get(number);
    DayCensus kept = day.census();
    if (kept.readings() == 0) {
      return day.totals() == DayLedger.Totals.LOST && isEmpty(number);
    }
    if (isEmpty(number)) {
      return true;
    }
    boolean expired =
        day.totals() == DayLedger.Totals.OUTLIVED || kept.oldestCell() < expiredBefore;
    boolean afterPurge = isGone(number - 1);
    boolean beforePurge = isGone(number + 1);
    if (expired || afterPurge || beforePurge) {
      // A purge seldom ends at local midnight, so it takes the start or the end of the day beside
      // it.
      DayCensus now = count(number, (census, written) -> census.readings() >= kept.readings());
      return now.readings() < kept.readings()
          && (expired
              || (afterPurge && now.firstTime() > kept.firstTime())
              || (beforePurge && now.lastTime() < kept.lastTime()));
    }
    // A few late readings may have arrived for a day that was purged unnoticed.
    DayCensus now =
        count(
            number,
            (census, written) ->
                written <= day.keptAt() || 2 * census.readings() >= kept.readings());
    return now.oldestCell() > day.keptAt() && 2 * now.readings() < kept.readings();
  }

  private boolean isGone(int day) throws IOException {
    return ledger.get(day).census().readings() > 0 && isEmpty(day);
  }

  private boolean isEmpty(int day) throws IOException {
    Boolean known = empty.get(day);
    if (known == null) {
      known = count(day, (census, written) -> true).readings() == 0;
      empty.put(day, known);
    }
    return known;
  }

  /** Counts a day's raw readings until there are enough. */
  private DayCensus count(int day, BiPredicate<DayCensus, Long> enough) throws IOException {
    AtomicReference<DayCensus> census = new AtomicReference<>(DayCensus.NONE);
    LocalDate date = LocalDate.ofEpochDay(day);
    raw.probe(
        Span.of(new DayRange(date, date), ledger.zone()),
        stored ->
            clock.dayOf(stored.reading().time()) == day
                && enough.test(
                    census.updateAndGet(
                        before -> before.plus(stored.reading().time(), stored.written())),
                    stored.written()));
    return requireNonNull(census.get());
  }
}
