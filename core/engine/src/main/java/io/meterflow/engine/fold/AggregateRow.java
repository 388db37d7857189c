package io.meterflow.engine.fold;

import io.meterflow.meters.ForecastError;
import io.meterflow.meters.GroupStatistics;
import io.meterflow.meters.Measure;
import io.meterflow.meters.MemberTotals;
import io.meterflow.meters.Ranking;
import io.meterflow.meters.Side;
import io.meterflow.meters.Sum;
import io.meterflow.meters.Unit;
import io.meterflow.meters.User;
import io.meterflow.meters.balance.Balance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A group's statistics for one bucket. Both rankings start with the most extreme.
 *
 * @param sums that of each measure that any member has. With no total, {@code min} and {@code max}
 *     mean nothing
 * @param members the group's customers in that bucket; absent in a row of DAIAD's own job
 * @param bulkMeters the number of its bulk meters, in a row that has an inflow
 */
public record AggregateRow(
    Map<Measure, Sum> sums,
    double min,
    double max,
    OptionalInt members,
    List<Rank> top,
    List<Rank> bottom,
    Optional<Unit> unit,
    int bulkMeters) {
  public AggregateRow(
      Map<Measure, Sum> sums,
      double min,
      double max,
      OptionalInt members,
      List<Rank> top,
      List<Rank> bottom) {
    this(sums, min, max, members, top, bottom, Optional.empty(), 0);
  }

  public AggregateRow(
      double sum,
      double min,
      double max,
      int count,
      OptionalInt members,
      List<Rank> top,
      List<Rank> bottom) {
    this(Map.of(Measure.TOTAL, new Sum(count, sum, 0)), min, max, members, top, bottom);
  }

  public AggregateRow in(Optional<Unit> otherUnit) {
    return new AggregateRow(sums, min, max, members, top, bottom, otherUnit, bulkMeters);
  }

  public AggregateRow withBulkMeters(int count) {
    return new AggregateRow(
        sums, min, max, members, top, bottom, unit, sums.containsKey(Measure.INFLOW) ? count : 0);
  }

  /** The same figures, with some ranks taken out. */
  public AggregateRow without(Predicate<Rank> erased) {
    return new AggregateRow(
        sums,
        min,
        max,
        members,
        top.stream().filter(erased.negate()).toList(),
        bottom.stream().filter(erased.negate()).toList(),
        unit,
        bulkMeters);
  }

  /** Whether any customer has anything of its own in it. */
  public boolean hasCustomers() {
    return Stream.of(Measure.TOTAL, Measure.MISSING, Measure.EXPORT).anyMatch(sums::containsKey);
  }

  /** For an hour or a day. */
  public Optional<Balance> balance() {
    return Balance.of(sums, members.orElse(0), bulkMeters);
  }

  public record Rank(String serial, User user, double total, double estimated) {
    /** The most extreme first, and on a tie the smaller serial. */
    public static Comparator<Rank> order(Side side) {
      Comparator<Rank> rising = Comparator.comparingDouble(Rank::total);
      return (side == Side.TOP ? rising.reversed() : rising).thenComparing(Rank::serial);
    }
  }

  public static AggregateRow of(
      GroupStatistics statistics, int slot, int members, Function<String, User> users) {
    return new AggregateRow(
        statistics.sums(slot),
        statistics.min(slot),
        statistics.max(slot),
        OptionalInt.of(members),
        ranks(statistics.ranking(Side.TOP), slot, users),
        ranks(statistics.ranking(Side.BOTTOM), slot, users));
  }

  private static List<Rank> ranks(Ranking ranking, int slot, Function<String, User> users) {
    List<Rank> ranks = new ArrayList<>(ranking.size(slot));
    for (int place = 0; place < ranking.size(slot); place++) {
      String serial = ranking.serial(slot, place);
      if (serial.equals(MemberTotals.NAMELESS)) {
        continue;
      }
      ranks.add(
          new Rank(
              serial,
              users.apply(serial),
              ranking.total(slot, place),
              ranking.estimated(slot, place)));
    }
    return ranks;
  }

  public double sum() {
    return sum(Measure.TOTAL);
  }

  public double sum(Measure measure) {
    return sums.getOrDefault(measure, Sum.NONE).value();
  }

  /** The number of members with a total. */
  public int count() {
    return sums.getOrDefault(Measure.TOTAL, Sum.NONE).count();
  }

  public double average() {
    return sum() / count();
  }

  public List<Rank> ranking(Side side) {
    return side == Side.TOP ? top : bottom;
  }

  /** Present in a row of forecasts whose members have readings for the same hours. */
  public Optional<ForecastError> error() {
    return ForecastError.of(sums);
  }

  /**
   * This row with some members' earlier totals taken out and their new ones put in. It is empty if
   * the bucket must be folded again: when no member is left, or a ranked one has made room for
   * another that the row does not name.
   */
  public Optional<AggregateRow> patched(
      AggregateRow retracted, AggregateRow added, int rankingLength) {
    Map<Measure, Sum> patched = new EnumMap<>(sums);
    added.sums.forEach((measure, sum) -> patched.merge(measure, sum, Sum::plus));
    retracted.sums.forEach(
        (measure, sum) -> patched.put(measure, patched.getOrDefault(measure, Sum.NONE).minus(sum)));
    patched.values().removeIf(sum -> sum.count() <= 0);
    int length = Math.min(rankingLength, patched.getOrDefault(Measure.TOTAL, Sum.NONE).count());
    List<Rank> highest = patchedRanking(Side.TOP, retracted, added, length);
    List<Rank> lowest = patchedRanking(Side.BOTTOM, retracted, added, length);
    // The least or the greatest may be that of an erased member, whom no rank names.
    boolean hasNameless =
        top.size() < Math.min(rankingLength, count())
            || bottom.size() < Math.min(rankingLength, count());
    return patched.isEmpty()
            || hasNameless
            || (length == 0 && count() > 0)
            || highest.size() < length
            || lowest.size() < length
        ? Optional.empty()
        : Optional.of(
            new AggregateRow(
                    patched,
                    length == 0 ? 0 : lowest.get(0).total,
                    length == 0 ? 0 : highest.get(0).total,
                    members,
                    highest,
                    lowest)
                .withBulkMeters(Math.max(bulkMeters, added.bulkMeters)));
  }

  /** The places that are certain. A retracted member that is ranked here is ranked there too. */
  private List<Rank> patchedRanking(
      Side side, AggregateRow retracted, AggregateRow added, int length) {
    List<Rank> ranks = ranking(side);
    Comparator<Rank> order = Rank.order(side);
    Set<String> leaving =
        retracted.ranking(side).stream().map(Rank::serial).collect(Collectors.toSet());
    boolean namesAll = ranks.size() == count();
    return Stream.concat(
            ranks.stream().filter(rank -> !leaving.contains(rank.serial)),
            added.ranking(side).stream()
                .filter(
                    rank ->
                        namesAll
                            || (!ranks.isEmpty()
                                && order.compare(rank, ranks.get(ranks.size() - 1)) <= 0)))
        .sorted(order)
        .limit(length)
        .toList();
  }
}
