package io.meterflow.results.report;

import io.meterflow.meters.Granularity;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.settings.Parsers;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A row of numbers for each of some buckets, in order. NaN stands for an empty cell. */
final class Figures {
  /** By granularity: two years of hours, ten of days, and so on. */
  private static final int[] MOST_BUCKETS = {731 * 24, 3653, 522, 240, 50};

  /** The page shows these as percentages, so they need more digits than an amount. */
  private static final Set<String> SHARES = Set.of("wape", "groupWape", "lossShare");

  private static final long HOUR = 3600;

  final Topic topic;
  final Granularity granularity;
  private final IntArrayList buckets = new IntArrayList();
  private final DoubleArrayList values = new DoubleArrayList();

  Figures(Topic topic, Granularity granularity) {
    this.topic = topic;
    this.granularity = granularity;
  }

  void add(int bucket, double... row) {
    buckets.add(bucket);
    values.addElements(values.size(), row);
  }

  int size() {
    return buckets.size();
  }

  /** The first of the latest rows: at most so many, and no more than a page shows. */
  int startOfLatest(int rows) {
    return Math.max(0, size() - Math.min(rows, MOST_BUCKETS[granularity.ordinal()]));
  }

  /** Packs a range of its rows for {@link #content}. */
  Packer pack(int from, int to, Packer out) {
    out.count(topic.ordinal()).count(granularity.ordinal()).flag(from > 0).count(to - from);
    for (int row = from; row < to; row++) {
      out.signed(buckets.getInt(row) - (row == from ? 0 : buckets.getInt(row - 1)));
    }
    int width = topic.columns.size();
    for (int column = 0; column < width; column++) {
      int end = to;
      while (end > from + 1 && same((end - 1) * width + column, (end - 2) * width + column)) {
        end--;
      }
      out.count(end - from);
      for (int row = from; row < end; row++) {
        out.real(values.getDouble(row * width + column));
      }
    }
    return out;
  }

  private boolean same(int one, int other) {
    return Double.compare(values.getDouble(one), values.getDouble(other)) == 0;
  }

  /**
   * Packed figures as the page takes them. Each bucket is given as its distance from the one
   * before, and the last value of a column stands for all later rows too.
   */
  static Map<String, Object> content(Unpacker in, ZoneId zone) {
    Topic topic = Topic.values()[in.smallCount()];
    int by = in.smallCount();
    boolean hourly = by == Granularity.HOUR.ordinal();
    boolean cut = in.flag();
    int rows = in.smallCount();
    double[] steps = new double[rows];
    long last = 0;
    for (int row = 0; row < rows; row++) {
      steps[row] = (double) in.signed();
      last += (long) steps[row];
    }
    Map<String, double[]> columns = new HashMap<>();
    for (String name : topic.columns) {
      double[] column = new double[in.smallCount()];
      boolean rounded = hourly && !SHARES.contains(name);
      for (int row = 0; row < column.length; row++) {
        column[row] = rounded ? PageJson.asShown(in.real()) : in.real();
      }
      columns.put(name, column);
    }
    return Map.of(
        "topic", Parsers.spelling(topic),
        "by", by,
        "cut", cut,
        "steps", steps,
        "columns", columns,
        "skipped", hourly && rows > 0 ? skipped((long) steps[0], last, zone) : List.of());
  }

  /** The hours that the clock skipped, in and around a range of them. */
  private static List<Long> skipped(long first, long last, ZoneId zone) {
    List<Long> hours = new ArrayList<>();
    Duration margin = Duration.ofDays(2);
    Instant end = Instant.ofEpochSecond(last * HOUR).plus(margin);
    for (ZoneOffsetTransition change =
            zone.getRules().nextTransition(Instant.ofEpochSecond(first * HOUR).minus(margin));
        change != null && change.getInstant().isBefore(end);
        change = zone.getRules().nextTransition(change.getInstant())) {
      for (LocalDateTime hour = change.getDateTimeBefore().truncatedTo(ChronoUnit.HOURS);
          !hour.plusHours(1).isAfter(change.getDateTimeAfter());
          hour = hour.plusHours(1)) {
        hours.add(hour.toEpochSecond(ZoneOffset.UTC) / HOUR);
      }
    }
    return hours;
  }
}
