package io.meterflow.readings.value;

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
    seconds = (long) Math.floor(Amounts.toDouble(count) / unitsPerSecond);
    return Kind.INSTANT;
  }
}
