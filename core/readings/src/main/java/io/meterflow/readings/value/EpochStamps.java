package io.meterflow.readings.value;

import io.meterflow.meters.Decimals;

/** Times as a count from 1970, in a stated unit. */
final class EpochStamps extends StampParser {
  private final int unitsPerSecond;

  EpochStamps(int unitsPerSecond) {
    this.unitsPerSecond = unitsPerSecond;
  }

  @Override
  public Kind parse(char[] text, int from, int to) {
    long count = Amounts.parse(text, from, to, DecimalMark.POINT);
    if (count == Amounts.ABSENT || count == Amounts.INVALID) {
      return Kind.UNREADABLE;
    }
    long epochMilli =
        (long) Math.floor(Decimals.tidy(Amounts.toDouble(count) * (1000.0 / unitsPerSecond)));
    seconds = Math.floorDiv(epochMilli, 1000);
    millis = Math.floorMod(epochMilli, 1000);
    return Kind.INSTANT;
  }
}
