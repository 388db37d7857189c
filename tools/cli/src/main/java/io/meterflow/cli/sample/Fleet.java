package io.meterflow.cli.sample;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.SplittableRandom;
import java.util.UUID;

/** The size and shape of an invented fleet. The same values always give the same files. */
record Fleet(
    int meters,
    LocalDate start,
    int days,
    int stepMinutes,
    ZoneId zone,
    int areas,
    int sets,
    boolean gaps,
    boolean dirty,
    boolean returning,
    long seed) {
  static final int SET_SIZE = 20;

  String serial(int meter) {
    String number = Integer.toString(meter + 1);
    return "WM" + "0".repeat(Math.max(0, 7 - number.length())) + number;
  }

  /** A stream of chance of its own for each thing, so that the order of writing does not matter. */
  SplittableRandom random(String kind, int number) {
    return new SplittableRandom(
            new SplittableRandom(seed * 31 + kind.hashCode()).nextLong() + number)
        .split();
  }

  String key(String kind, int number) {
    SplittableRandom random = random(kind, number);
    return new UUID(
            (random.nextLong() & ~0xF000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE)
        .toString();
  }
}
