package io.meterflow.meters;

import java.util.NavigableMap;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Works out the error of a group's hourly sums, in which its members' errors may cancel. It must
 * hear of a group's hours, then of its days, and then of its longer buckets.
 */
public final class GroupErrors {
  private static final double ROUNDING = 1e-9;

  /**
   * What is known of some hours.
   *
   * @param distance the sum of each hour's distance between the group's two sums
   */
  private record Seen(double actual, double forecast, double distance) {
    static final Seen NOTHING = new Seen(0, 0, 0);

    Seen plus(Seen other) {
      return new Seen(actual + other.actual, forecast + other.forecast, distance + other.distance);
    }

    /** These hours and the rest of a bucket, which is compared as a whole. */
    Seen completedTo(ForecastError bucket) {
      double rest = Math.abs(bucket.bias() - (forecast - actual));
      return new Seen(bucket.actual(), bucket.forecast(), distance + (holds(bucket) ? 0 : rest));
    }

    boolean holds(ForecastError bucket) {
      return Math.abs(bucket.actual() - actual) + Math.abs(bucket.forecast() - forecast)
          <= ROUNDING * (Math.abs(actual) + Math.abs(forecast));
    }
  }

  private final NavigableMap<Integer, Seen> days = new TreeMap<>();
  private @Nullable Group group;

  /**
   * The error as a fraction of the consumption. It is empty where there is none, and for a bucket
   * that has days of which this has not heard.
   */
  public OptionalDouble wape(
      Group owner, Granularity granularity, int bucket, ForecastError error) {
    if (!owner.equals(group)) {
      group = owner;
      days.clear();
    }
    int day = granularity.firstDayOf(bucket);
    Seen seen;
    switch (granularity) {
      case HOUR -> {
        seen = Seen.NOTHING.completedTo(error);
        days.merge(day, seen, Seen::plus);
      }
      case DAY -> {
        // Meters that have no hours are compared by the day.
        seen = days.getOrDefault(day, Seen.NOTHING).completedTo(error);
        days.put(day, seen);
      }
      default ->
          seen =
              days.subMap(day, granularity.lastDayOf(bucket) + 1).values().stream()
                  .reduce(Seen.NOTHING, Seen::plus);
    }
    return seen.holds(error)
        ? new ForecastError(error.actual(), error.forecast(), seen.distance).wape()
        : OptionalDouble.empty();
  }
}
