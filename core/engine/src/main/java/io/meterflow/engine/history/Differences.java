package io.meterflow.engine.history;

import io.meterflow.meters.Channel;
import io.meterflow.meters.Series;
import java.util.List;

/** Compares two states of a meter's consumption. */
public final class Differences {
  /** Stands for the index of a value that one side lacks. */
  public static final int ABSENT = -1;

  /** Hears of each time that either side has. */
  @FunctionalInterface
  public interface Visitor {
    void visit(long time, int before, int after, boolean differs);
  }

  private Differences() {}

  public static void between(Series before, Series after, Visitor visitor) {
    for (int old = 0, now = 0; old < before.size() || now < after.size(); ) {
      long oldTime = old < before.size() ? before.time(old) : Long.MAX_VALUE;
      long newTime = now < after.size() ? after.time(now) : Long.MAX_VALUE;
      if (oldTime < newTime) {
        visitor.visit(oldTime, old++, ABSENT, true);
      } else if (newTime < oldTime) {
        visitor.visit(newTime, ABSENT, now++, true);
      } else {
        boolean differs =
            !same(before.register(old), after.register(now))
                || !same(before.difference(old), after.difference(now))

                // Of a reading that is set aside, DAIAD's tables may still show the register.
                || (Double.isNaN(after.difference(now))
                    && before.isBooked(old) != after.isBooked(now));
        visitor.visit(oldTime, old++, now++, differs);
      }
    }
  }

  /** Two absent values are the same. */
  public static boolean same(double one, double other) {
    return one == other || (Double.isNaN(one) && Double.isNaN(other));
  }

  /** The series of a channel, which is empty if there is none. */
  public static Series of(Channel channel, List<Series> channels) {
    return channels.stream()
        .filter(series -> series.channel().equals(channel))
        .findAny()
        .orElseGet(() -> new Series(0).in(channel));
  }

  /** Where there is a register it is the value, whatever difference stands beside it. */
  static boolean sameValue(Series one, int at, Series other, int index) {
    return (one.hasRegister(at) || other.hasRegister(index))
        ? one.scale(at).apply(one.register(at)) == other.scale(index).apply(other.register(index))
        : (float) one.scale(at).apply(one.difference(at))
            == (float) other.scale(index).apply(other.difference(index));
  }
}
