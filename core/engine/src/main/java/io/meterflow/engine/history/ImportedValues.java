package io.meterflow.engine.history;

import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.TimeSet;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.pass.Rules;

/** What a delivery does to the values that came from DAIAD's tables with a booked difference. */
record ImportedValues(MeterUpdate update) {
  /** The difference of a meter's first register cannot be worked out again. */
  static boolean mustStay(Series stored, int at, Series given, int index) {
    return stored.isBooked(at)
        && Differences.sameValue(stored, at, given, index)
        && Double.isNaN(given.difference(index))
        && Math.abs(stored.difference(at)) > 0
        && !stored.anyRegister(0, at);
  }

  /**
   * A value from DAIAD's tables gives way to the delivery that it came from, so that it can be
   * corrected or withdrawn with that delivery.
   */
  void giveWayTo(MeterDelivery.Part part, Series stored) {
    Series given = part.values();
    for (int day : TimeSet.of(given).utcDays().stream().toArray()) {
      for (Layer layer : update.layers(day)) {
        if (layer.origin().kind() == Origin.Kind.DAIAD
            && layer.head().channel().equals(given.channel())) {
          update.withdraw(
              day,
              layer,
              (imported, at) -> {
                int index = given.indexOf(imported.time(at));
                int winner = stored.indexOf(imported.time(at));
                return index >= 0
                    // Of a reading whose raw row had expired, only the difference was left.
                    && (Differences.sameValue(imported, at, given, index)
                        || (given.hasRegister(index) && !imported.hasRegister(at)))
                    && (part.replaced() || winner < 0 || !mustStay(stored, winner, given, index));
              });
        }
      }
    }
  }

  /** A booked difference stands only until a delivery changes what the registers say of it. */
  void releaseNeighbours(Series before, Series after) {
    Series was = MeterPass.validate(unbooked(before), Rules.DEFAULT).series();
    Series is = MeterPass.validate(unbooked(after), Rules.DEFAULT).series();
    Differences.between(
        was,
        is,
        (time, old, now, differs) -> {
          if (differs
              && now != Differences.ABSENT
              && after.isBooked(now)
              && after.hasRegister(now)) {
            unbook(after, now);
            int day = Span.utcDayOf(time);
            for (Layer layer : update.layers(day)) {
              if (layer.origin().kind() == Origin.Kind.DAIAD) {
                update.add(
                    layer.origin(),
                    unbooked(update.withdraw(day, layer, (values, at) -> values.time(at) == time)));
              }
            }
          }
        });
  }

  private static Series unbooked(Series series) {
    Series copy = series.copy();
    for (int index = 0; index < copy.size(); index++) {
      unbook(copy, index);
    }
    return copy;
  }

  private static void unbook(Series series, int index) {
    if (series.isBooked(index) && series.hasRegister(index)) {
      series.set(Series.Attribute.BOOKED, index, 0);
      series.setDifference(index, Double.NaN);
    }
  }
}
