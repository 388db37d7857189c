package io.meterflow.daiad.imports;

import io.meterflow.daiad.layout.Partition;
import io.meterflow.daiad.layout.ReadingsProbe;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.runtime.BadInputException;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.security.AccessDeniedException;

/** Finds the days whose raw rows have expired or been purged. */
public final class Expiry {
  /** Cells that are about to expire may not last until the job reads them. */
  private static final Duration RUN_TIME = Duration.ofHours(1);

  private final ReadingsProbe table;
  private final long expiredBefore;

  public Expiry(TableRun run, List<Partition> partitions) throws IOException {
    table = new ReadingsProbe(run.tables(), partitions);
    long timeToLive = partitions.isEmpty() ? HConstants.FOREVER : timeToLive(run.tables());
    expiredBefore =
        timeToLive == HConstants.FOREVER
            ? 0
            : run.state().serverTime() - timeToLive * 1000 + RUN_TIME.toMillis();
  }

  /** Without it, readings that have expired could pass for a correction. */
  private static int timeToLive(Tables tables) throws IOException {
    try {
      return tables.family(tables.settings().byTime()).getTimeToLive();
    } catch (AccessDeniedException denied) {
      throw new BadInputException(
          "Cannot read the time to live of "
              + tables.settings().byTime()
              + ". Ask HBase's administrator for the right C on that table.",
          denied);
    }
  }

  /** Of some days that lack readings, given the days that have had any. */
  public DaySet expired(ZoneId zone, Map<Integer, DayComparison> lacking, DaySet known)
      throws IOException {
    DaySet expired = new DaySet();
    for (Map.Entry<Integer, DayComparison> day : lacking.entrySet()) {
      int number = day.getKey();
      if (day.getValue().hasExpired(expiredBefore, false, false)
          || day.getValue()
              .hasExpired(
                  expiredBefore,
                  isPurged(zone, number - 1, known),
                  isPurged(zone, number + 1, known))) {
        expired.add(number);
      }
    }
    return expired;
  }

  private boolean isPurged(ZoneId zone, int day, DaySet known) throws IOException {
    ZoneClock clock = new ZoneClock(zone);
    return known.contains(day)
        && !table.probe(
            Span.of(DayRange.of(day, day), zone),
            stored -> clock.dayOf(stored.reading().time()) == day);
  }
}
