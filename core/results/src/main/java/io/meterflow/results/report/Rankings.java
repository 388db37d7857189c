package io.meterflow.results.report;

import io.meterflow.meters.Granularity;
import io.meterflow.meters.Side;
import io.meterflow.meters.User;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/** The first places of a group's latest rankings of one granularity. */
final class Rankings {
  private static final int PLACES = 10;

  /** The groups share this many rankings of each granularity, and each has at least the fewest. */
  private static final int SHARED = 3000;

  private static final int FEWEST = 31;

  /** About as many as fill a third of a page. */
  private static final int ROOM = 5000;

  /** Only so many of the largest groups have their hours ranked. */
  private static final int GROUPS_WITH_HOURS = 25;

  private record Rank(String serial, @Nullable User user, double total, double estimated) {}

  private record Ranking(int bucket, List<Rank> top, List<Rank> bottom) {}

  private final Granularity granularity;
  private final int place;
  private final int most;
  private final Deque<Ranking> latest = new ArrayDeque<>(0);

  /** The place is the group's among some by size, or -1. */
  Rankings(Granularity granularity, int place, int groups) {
    this.granularity = granularity;
    this.place = place;
    boolean none = place < 0 || (granularity == Granularity.HOUR && place >= GROUPS_WITH_HOURS);
    most = none ? 0 : Math.max(FEWEST, SHARED / groups);
  }

  /** Returns whether it wants the ranks of a bucket. */
  boolean start(int bucket) {
    if (most == 0) {
      return false;
    }
    if (latest.size() == most) {
      latest.removeFirst();
    }
    return latest.add(new Ranking(bucket, new ArrayList<>(), new ArrayList<>()));
  }

  void add(Side side, String serial, @Nullable User user, double total, double estimated) {
    List<Rank> ranks = side == Side.TOP ? latest.getLast().top : latest.getLast().bottom;
    if (ranks.size() < PLACES) {
      ranks.add(new Rank(serial, user, total, estimated));
    }
  }

  boolean isWanted() {
    return !latest.isEmpty() && latest.size() * (place + 1) <= ROOM;
  }

  Packer pack(Packer out) {
    out.count(granularity.ordinal());
    for (Ranking ranking : latest) {
      out.signed(ranking.bucket)
          .list(ranking.top, Rankings::pack)
          .list(ranking.bottom, Rankings::pack);
    }
    return out;
  }

  private static void pack(Rank rank, Packer out) {
    out.text(rank.serial).flag(rank.user != null);
    if (rank.user != null) {
      out.text(rank.user.name());
    }
    out.real(rank.total).real(rank.estimated);
  }

  /**
   * Packed rankings as the page takes them: each has its bucket and its two sides. A side has each
   * meter's number, total and estimated part in turn.
   *
   * @param numbers of a serial and the name that came with it
   */
  static Map<String, Object> content(
      Unpacker in, ToIntBiFunction<String, Optional<String>> numbers) {
    int by = in.smallCount();
    List<Object> rankings = new ArrayList<>();
    while (in.hasMore()) {
      rankings.add(List.of(in.signed(), side(in, numbers), side(in, numbers)));
    }
    return Map.of("by", by, "rankings", rankings);
  }

  private static double[] side(Unpacker in, ToIntBiFunction<String, Optional<String>> numbers) {
    double[] side = new double[3 * in.smallCount()];
    for (int at = 0; at < side.length; ) {
      side[at++] =
          numbers.applyAsInt(in.text(), in.flag() ? Optional.of(in.text()) : Optional.empty());
      side[at++] = PageJson.asShown(in.real());
      side[at++] = PageJson.asShown(in.real());
    }
    return side;
  }
}
