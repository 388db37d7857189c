package io.meterflow.daiad.mirror;

import io.meterflow.daiad.layout.Reading;
import io.meterflow.engine.history.Differences;
import io.meterflow.meters.Series;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A reading as both of DAIAD's tables should have it. One that is absent is to be deleted.
 *
 * @param given whether it is itself new or changed, and not just the neighbour of such a reading
 * @param replaces whether the tables may have a reading at its time
 * @param millis those of its time, which choose its partition
 */
record Wanted(Reading reading, boolean given, boolean replaces, int millis) {
  /**
   * What must be written within a span, the newest first, whichever earlier state the tables have.
   */
  static List<Wanted> between(List<Series> earlier, Series now) {

    List<Wanted> found = new ArrayList<>();
    for (Series before : earlier) {
      Differences.between(
          before,
          now,
          (time, old, at, differs) -> {
            if (at == Differences.ABSENT) {
              found.add(new Wanted(Reading.absent(time), true, true, 0));
            } else if (differs && !now.isBooked(at)) {
              boolean replaces = old != Differences.ABSENT;
              found.add(
                  new Wanted(
                      new Reading(time, now.register(at), (float) now.difference(at)),
                      !replaces || before.register(old) != now.register(at),
                      replaces || earlier.size() > 1,
                      (int) now.get(Series.Attribute.MILLIS, at)));
            }
          });
    }
    // The sort is stable, and the first state is the one that is certain.
    found.sort(Comparator.comparingLong(each -> -each.reading.time()));
    return IntStream.range(0, found.size())
        .filter(at -> at == 0 || found.get(at).reading.time() != found.get(at - 1).reading.time())
        .mapToObj(found::get)
        .toList();
  }
}
