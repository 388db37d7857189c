package io.meterflow.results.report;

import static java.util.Objects.requireNonNull;

import io.meterflow.meters.Span;
import io.meterflow.meters.alerts.Alert;
import io.meterflow.meters.alerts.Gap;
import io.meterflow.meters.alerts.Incidents;
import io.meterflow.meters.pass.Line;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.validation.Validated;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Picks the meters that matter most, and keeps something for each. Meters are ranked for each kind
 * of alert, for their findings and for their consumption, and those rankings take turns.
 */
public final class Shortlist<T> {
  /** The hours and days of all that are chosen. */
  private static final int MOST_BUCKETS = 900_000;

  private static final int MOST_METERS = 200;
  private static final int FEWEST_METERS = 30;

  /** A meter may be in several rankings, so they hold more than will be chosen. */
  private static final int HELD_PER_CHOSEN = 3;

  private static final int FINDINGS = Alert.Kind.values().length;
  private static final int CONSUMPTION = FINDINGS + 1;

  private record Claim(int ranking, boolean open, double size) {}

  /** A meter's claims to a place, at most one in each ranking, and how many buckets it has. */
  public static final class Candidate {
    private final String serial;
    private final int buckets;
    private final List<Claim> claims;
    private int held;

    private Candidate(String serial, int buckets, List<Claim> claims) {
      this.serial = serial;
      this.buckets =
          Math.max(MOST_BUCKETS / MOST_METERS, Math.min(MOST_BUCKETS / FEWEST_METERS, buckets));
      this.claims = claims;
    }

    /**
     * Judges a meter by what happened in a span, and by its total there.
     *
     * @param now the time up to which any readings are known
     * @param days how many the page would show of it
     */
    public static Candidate of(
        String serial,
        MeterPass pass,
        Incidents found,
        Span span,
        long now,
        double total,
        int days) {
      List<Claim> claims = new ArrayList<>(2);
      for (Alert alert : found.alerts()) {
        claim(alert, total, claims);
      }
      for (Gap gap : found.gapsAt(Math.min(now, span.end()))) {
        claim(Alert.of(gap), total, claims);
      }
      int findings = 0;
      for (Line line : pass.lines()) {
        for (Validated.Note note : line.values().notes()) {
          findings += span.contains(note.time()) ? 1 : 0;
        }
      }
      if (findings > 0) {
        claims.add(new Claim(FINDINGS, false, findings));
      }
      claims.add(new Claim(CONSUMPTION, false, total));
      return new Candidate(serial, 25 * days, claims);
    }

    private static void claim(Alert alert, double total, List<Claim> claims) {
      Claim claim = new Claim(alert.kind().ordinal(), alert.isOpen(), alert.volume().orElse(total));
      for (int at = 0; at < claims.size(); at++) {
        if (claims.get(at).ranking == claim.ranking) {
          claims.set(at, compare(claim, claims.get(at)) < 0 ? claim : claims.get(at));
          return;
        }
      }
      claims.add(claim);
    }

    public String serial() {
      return serial;
    }

    public Packer pack(Packer out) {
      return out.text(serial)
          .count(buckets)
          .list(claims, (claim, to) -> to.count(claim.ranking).flag(claim.open).real(claim.size));
    }

    public static Candidate unpack(Unpacker in) {
      return new Candidate(
          in.text(),
          in.smallCount(),
          in.list(claim -> new Claim(in.smallCount(), in.flag(), in.real())));
    }
  }

  private record Place(Claim claim, Candidate meter) implements Comparable<Place> {
    @Override
    public int compareTo(Place other) {
      int byClaim = compare(claim, other.claim);
      return byClaim != 0 ? byClaim : meter.serial.compareTo(other.meter.serial);
    }
  }

  private final List<TreeSet<Place>> rankings =
      Stream.generate(TreeSet<Place>::new).limit(CONSUMPTION + 1).toList();

  /** The best that each ranking has dropped. None below it can be among the first. */
  private final @Nullable Place[] bars = new Place[CONSUMPTION + 1];

  private final Map<Candidate, T> kept = new HashMap<>();
  private final long mostBuckets;
  private long buckets;

  /**
   * For the meters of one of several tasks, or of all if there is one. Meters are spread evenly
   * over tasks, so a few times its share is all that each need choose.
   */
  public Shortlist(int tasks) {
    mostBuckets = MOST_BUCKETS / Math.min(4, Math.max(1, (tasks + 1) / 3));
  }

  /** Open alerts come first, and then the largest. */
  private static int compare(Claim one, Claim other) {
    return one.open == other.open ? Double.compare(other.size, one.size) : one.open ? -1 : 1;
  }

  /** Offers each meter once. What is to be kept is made only if it has a place so far. */
  public void offer(Candidate meter, Supplier<T> keep) {
    for (Claim claim : meter.claims) {
      Place place = new Place(claim, meter);
      Place bar = bars[claim.ranking];
      if (bar == null || place.compareTo(bar) < 0) {
        rankings.get(claim.ranking).add(place);
        meter.held++;
        buckets += meter.buckets;
      }
    }
    while (buckets > HELD_PER_CHOSEN * mostBuckets) {
      TreeSet<Place> longest = rankings.get(0);
      for (TreeSet<Place> ranking : rankings) {
        longest = ranking.size() > longest.size() ? ranking : longest;
      }
      Place dropped = requireNonNull(longest.pollLast());
      bars[dropped.claim.ranking] = dropped;
      Candidate last = dropped.meter;
      buckets -= last.buckets;
      if (--last.held == 0) {
        kept.remove(last);
      }
    }
    if (meter.held > 0) {
      kept.put(meter, keep.get());
    }
  }

  /** The first of each ranking, then the second of each, and so on. */
  public Map<Candidate, T> chosen() {
    Map<Candidate, T> chosen = new LinkedHashMap<>();
    List<Iterator<Place>> turns = rankings.stream().map(TreeSet::iterator).toList();
    long room = mostBuckets;
    while (room > 0 && chosen.size() < kept.size()) {
      for (Iterator<Place> turn : turns) {
        if (room > 0 && turn.hasNext()) {
          Candidate meter = turn.next().meter;
          room -= chosen.put(meter, requireNonNull(kept.get(meter))) == null ? meter.buckets : 0;
        }
      }
    }
    return chosen;
  }
}
