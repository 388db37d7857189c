package io.meterflow.forecast;

import io.meterflow.forecast.model.Backtest;
import io.meterflow.forecast.model.Outlook;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Membership;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.Listing;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Adds up groups' members in a task, and gives the client each group's sums over all tasks. */
final class GroupSums implements Closeable {
  private static final Listing OUTLOOKS = new Listing("outlooks");
  private static final Listing BACKTESTS = new Listing("backtests");

  /** Receives the sums of a group, by its number. */
  @FunctionalInterface
  interface Visitor<T> {
    void visit(int group, T sums) throws IOException;
  }

  /** One kind of sums, for each group that has had a member since the last flush. */
  private static final class Kind<T> {
    final Listing listing;
    final Supplier<T> empty;
    final Function<T, List<double[]>> arrays;
    final SortedMap<Integer, T> byGroup = new TreeMap<>();

    Kind(Listing listing, Supplier<T> empty, Function<T, List<double[]>> arrays) {
      this.listing = listing;
      this.empty = empty;
      this.arrays = arrays;
    }

    T of(int group) {
      return byGroup.computeIfAbsent(group, any -> empty.get());
    }

    long bytes() {
      return byGroup.isEmpty()
          ? 0
          : (long) byGroup.size()
              * Double.BYTES
              * arrays.apply(of(byGroup.firstKey())).stream().mapToInt(array -> array.length).sum();
    }

    void flush(Listing.Writer out) {
      byGroup.forEach(
          (group, sums) -> {
            Packer entry = new Packer().count(group);
            arrays.apply(sums).forEach(array -> DoubleStream.of(array).forEach(entry::real));
            out.add(ByteBuffer.allocate(Integer.BYTES).putInt(group).array(), entry);
          });
      byGroup.clear();
    }

    void read(Results results, Visitor<T> visitor) throws IOException {
      results.read(
          listing,
          entry -> {
            int group = entry.smallCount();
            if (!byGroup.containsKey(group)) {
              finish(visitor);
            }
            arrays
                .apply(of(group))
                .forEach(array -> Arrays.setAll(array, at -> array[at] + entry.real()));
            return true;
          });
      finish(visitor);
    }

    private void finish(Visitor<T> visitor) throws IOException {
      for (Map.Entry<Integer, T> group : byGroup.entrySet()) {
        visitor.visit(group.getKey(), group.getValue());
      }
      byGroup.clear();
    }
  }

  private final ForecastPlan plan;
  private final Membership membership;
  private final Kind<Outlook> outlooks;
  private final Kind<Backtest> backtests;
  private final Listing.Writer outlooksOut;
  private final Listing.Writer backtestsOut;
  private final long mostBytes;

  GroupSums(ForecastPlan plan, TaskAttemptContext task) {
    this.plan = plan;
    membership = MemberFiles.MEMBERSHIP.load(task.getConfiguration());
    outlooks = outlooks(plan);
    backtests = backtests(plan);
    outlooksOut = OUTLOOKS.writer(task);
    backtestsOut = BACKTESTS.writer(task);
    mostBytes = Engine.taskHeapBytes(task.getConfiguration()) / 8;
  }

  private static Kind<Outlook> outlooks(ForecastPlan plan) {
    return new Kind<>(OUTLOOKS, () -> new Outlook(plan.days()), Outlook::sums);
  }

  private static Kind<Backtest> backtests(ForecastPlan plan) {
    return new Kind<>(BACKTESTS, () -> new Backtest(plan.backtestWeeks()), Backtest::sums);
  }

  void add(String point, Outlook own, int firstDay) {
    for (int group : membership.groupsOf(point)) {
      DaySet days = plan.daysIn(group, point);
      if (days.overlaps(firstDay, firstDay + plan.days() - 1)) {
        outlooks.of(group).add(own, day -> days.contains(firstDay + day));
      }
    }
    flushIfFull();
  }

  void add(String point, Backtest own, int firstDay) {
    for (int group : membership.groupsOf(point)) {
      DaySet days = plan.daysIn(group, point);
      backtests.of(group).add(own, day -> days.contains(firstDay + day));
    }
    flushIfFull();
  }

  private void flushIfFull() {
    if (outlooks.bytes() + backtests.bytes() > mostBytes) {
      flush();
    }
  }

  private void flush() {
    outlooks.flush(outlooksOut);
    backtests.flush(backtestsOut);
  }

  @Override
  public void close() throws IOException {
    try (outlooksOut;
        backtestsOut) {
      flush();
    }
  }

  static void readOutlooks(Results results, Visitor<Outlook> visitor) throws IOException {
    outlooks(results.plan()).read(results, visitor);
  }

  static void readBacktests(Results results, Visitor<Backtest> visitor) throws IOException {
    backtests(results.plan()).read(results, visitor);
  }
}
