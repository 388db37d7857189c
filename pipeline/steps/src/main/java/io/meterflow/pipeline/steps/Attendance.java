package io.meterflow.pipeline.steps;

import io.meterflow.engine.history.MetersRead;
import io.meterflow.meters.DaySet;
import io.meterflow.tables.store.Store;
import io.meterflow.tables.store.StoreCells;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tells a day that too few meters were read on, such as one whose delivery was a stale file. */
final class Attendance {
  private static final int WEEK = 7;

  private final MetersRead read;
  private final DaySet stored;

  /** It can judge the given days. */
  Attendance(Store store, DaySet days, ZoneId zone) throws IOException, InterruptedException {
    stored = store.commits().storedDays();
    DaySet wanted = new DaySet();
    days.forEachRange((first, last) -> wanted.add(first - WEEK, last));
    StoreCells cells = new StoreCells(store.tables(), store.commits());
    read = MetersRead.of(cells, cells.sample(), store.commits().snapshot(), wanted, zone);
  }

  /** What is wrong with a day, if it is incomplete. */
  Optional<String> lackOf(LocalDate date) {
    int day = (int) date.toEpochDay();
    int meters = read.on(day);
    int before = read.on(day - 1);
    int usual = IntStream.rangeClosed(1, WEEK).map(ago -> read.on(day - ago)).max().orElse(0);
    if (meters == 0) {
      // An outage is no better for having lasted a day already.
      return usual > 0 || stored.overlaps(DaySet.FIRST, day - 2)
          ? Optional.of("No meter has readings of this day.")
          : Optional.empty();
    }
    if (2 * meters < before || 10 * meters < usual) {
      boolean sudden = 2 * meters < before;
      return Optional.of(
          "Only %d%% as many meters have readings as %s."
              .formatted(
                  100 * meters / (sudden ? before : usual),
                  sudden ? "on the day before" : "in the week before"));
    }
    return Optional.empty();
  }
}
