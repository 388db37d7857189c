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
    double units = Amounts.toDouble(count);
    long whole = (long) Math.floor(units);
    long microsPerUnit = 1_000_000 / unitsPerSecond;
    long rest = Math.min(microsPerUnit - 1, Math.round((units - whole) * microsPerUnit));
    seconds = Math.floorDiv(whole, unitsPerSecond);
    micros = (int) (Math.floorMod(whole, unitsPerSecond) * microsPerUnit + rest);
    return Kind.INSTANT;
  }
}
