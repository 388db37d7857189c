package io.meterflow.meters;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** One meter's totals at one granularity, in order of bucket. A bucket with no reading has none. */
public final class BucketTotals {
  private final Granularity granularity;
  int[] buckets;
  double[] totals;
  private int size;

  public BucketTotals(Granularity granularity, int expectedSize) {
    this.granularity = granularity;
    buckets = new int[Math.max(1, expectedSize)];
    totals = new double[buckets.length];
  }

  /** Books each reading, whole, to the local hour that holds its instant. */
  public static BucketTotals hoursOf(MeterSeries series, ZoneClock clock) {
    int count = series.size();
    long span = count == 0 ? 0 : (series.time(count - 1) - series.time(0)) / 3600 + 3;
    BucketTotals hours = new BucketTotals(Granularity.HOUR, (int) Math.min(count, span));
    for (int reading = 0; reading < count; reading++) {
      double difference = series.difference(reading);
      if (!Double.isNaN(difference)) {
        hours.add(clock.hourOf(series.time(reading)), difference);
      }
    }
    // Where no hour has a second reading, nothing was summed.
    return hours.size == count ? hours : hours.tidied();
  }

  /** Adds an amount to a bucket's total. It is quickest when buckets come in order. */
  public void add(int bucket, double amount) {
    int at = size;
    while (at > 0 && buckets[at - 1] > bucket) {
      at--;
    }
    if (at > 0 && buckets[at - 1] == bucket) {
      totals[at - 1] += amount;
      return;
    }
    if (size == buckets.length) {
      buckets = Arrays.copyOf(buckets, size * 2);
      totals = Arrays.copyOf(totals, size * 2);
    }
    if (at < size) {
      System.arraycopy(buckets, at, buckets, at + 1, size - at);
      System.arraycopy(totals, at, totals, at + 1, size - at);
    }
    buckets[at] = bucket;
    totals[at] = amount;
    size++;
  }

  /** The totals of longer buckets, each of which must hold whole buckets of this granularity. */
  public BucketTotals rollUp(Granularity longer) {
    BucketTotals rolled = new BucketTotals(longer, size / 24 + 2);
    int index = 0;
    while (index < size) {
      int bucket = longer.firstBucketOf(granularity.firstDayOf(buckets[index]));
      int end = granularity.firstBucketOf(longer.firstDayOf(bucket + 1));
      double sum = 0;
      for (; index < size && buckets[index] < end; index++) {
        sum += totals[index];
      }
      rolled.add(bucket, sum);
    }
    return rolled.tidied();
  }

  /** Hours and days, with the weeks, months and years that the days add up to. */
  public static List<BucketTotals> atEveryGranularity(BucketTotals hours, BucketTotals days) {
    BucketTotals months = days.rollUp(Granularity.MONTH);
    return List.of(
        hours, days, days.rollUp(Granularity.WEEK), months, months.rollUp(Granularity.YEAR));
  }

  /** The totals of the buckets whose first day passes a test. */
  public BucketTotals filter(IntPredicate firstDay) {
    BucketTotals kept = new BucketTotals(granularity, 8);
    for (int index = 0; index < size; index++) {
      if (firstDay.test(granularity.firstDayOf(buckets[index]))) {
        kept.add(buckets[index], totals[index]);
      }
    }
    return kept;
  }

  public BucketTotals plus(BucketTotals other) {
    BucketTotals sum = new BucketTotals(granularity, size + other.size);
    for (int own = 0, others = 0; own < size || others < other.size; ) {
      if (others == other.size || (own < size && buckets[own] <= other.buckets[others])) {
        sum.add(buckets[own], totals[own++]);
      } else {
        sum.add(other.buckets[others], other.totals[others++]);
      }
    }
    return sum;
  }

  private BucketTotals tidied() {
    for (int index = 0; index < size; index++) {
      totals[index] = Decimals.tidy(totals[index]);
    }
    return this;
  }

  /** The index of the first total whose bucket is that one or a later one. */
  public int indexFrom(int bucket) {
    int found = Arrays.binarySearch(buckets, 0, size, bucket);
    return found >= 0 ? found : -found - 1;
  }

  public Granularity granularity() {
    return granularity;
  }

  public int size() {
    return size;
  }

  public int bucket(int index) {
    return buckets[index];
  }

  public double total(int index) {
    return totals[index];
  }
}
