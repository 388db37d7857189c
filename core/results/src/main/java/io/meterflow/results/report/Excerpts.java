package io.meterflow.results.report;

import static java.lang.Double.NaN;

import io.meterflow.meters.ForecastError;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.Measure;
import io.meterflow.meters.NightFlow;
import io.meterflow.meters.Side;
import io.meterflow.meters.Unit;
import io.meterflow.meters.User;
import io.meterflow.meters.balance.Balance;
import io.meterflow.results.report.ReportGroups.Part;
import io.meterflow.runtime.Packer;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Takes what the report may have room for from the rows that go by. It hands that on packed, so
 * that tasks can do this while they write the files. The rows of each topic must come in order of
 * group, granularity and bucket.
 */
public final class Excerpts {
  /** More hours than a page can hold. The n-th largest group can hope for an n-th of them. */
  private static final int HOURS = 220_000;

  /** The groups share this many rows of each longer granularity, so that all can be compared. */
  private static final int SHARED_ROWS = 40_000;

  private static final int RECENT_DAYS = 62;

  private record Open(Group group, int place, Figures figures, Rankings rankings) {}

  private final Map<Group, Integer> places = new HashMap<>();
  private final boolean shown;
  private final Consumer<Packer> sink;
  private final Map<Topic, Open> open = new EnumMap<>(Topic.class);
  private final Int2IntMap hoursByDay = new Int2IntOpenHashMap();
  private @Nullable Rankings ranked;
  private Optional<Unit> unit = Optional.empty();

  /**
   * The sink takes excerpts for {@link ReportGroups#add}.
   *
   * @param shown false for the rows of forecasts that stand beside readings
   */
  public Excerpts(List<Group> groups, boolean shown, Consumer<Packer> sink) {
    for (int number : ReportGroups.candidates(groups)) {
      places.put(groups.get(number), places.size());
    }
    this.shown = shown;
    this.sink = sink;
  }

  /** Whether the page may have room for a group. */
  public boolean wants(Group group) {
    return places.containsKey(group);
  }

  public void total(
      Group owner,
      Granularity granularity,
      int bucket,
      ToDoubleFunction<Measure> sums,
      int count,
      int members,
      Optional<Unit> unitOfSums) {
    double sum = count == 0 ? NaN : sums.applyAsDouble(Measure.TOTAL);
    if (!shown) {
      forecast(owner, granularity, bucket, sum, count);
      return;
    }
    Open totals = enter(Topic.TOTALS, owner, granularity);
    unit = unitOfSums;
    if (granularity == Granularity.HOUR && count > 0) {
      int day = granularity.firstDayOf(bucket);
      hoursByDay.put(day, hoursByDay.get(day) + 1);
    }
    totals.figures.add(
        bucket,
        sum,
        count,
        members,
        sums.applyAsDouble(Measure.ESTIMATED),
        sums.applyAsDouble(Measure.MISSING),
        sums.applyAsDouble(Measure.EXPORT),
        granularity == Granularity.DAY ? hoursByDay.remove(bucket) : 0);
    ranked = count > 0 && totals.rankings.start(bucket) ? totals.rankings : null;
  }

  /** Adds the next rank to the last total. With no user, the meter's only one is meant. */
  public void rank(Side side, String serial, @Nullable User user, double total, double estimated) {
    if (ranked != null) {
      ranked.add(side, serial, user, total, estimated);
    }
  }

  /** The bucket before the first of the report, with which that is compared. */
  public void before(
      Group owner, Granularity granularity, int bucket, ToDoubleFunction<Measure> sums, int count) {
    enter(Topic.BEFORE, owner, granularity)
        .figures
        .add(bucket, sums.applyAsDouble(Measure.TOTAL), sums.applyAsDouble(Measure.MISSING), count);
  }

  public void forecast(Group owner, Granularity granularity, int bucket, double sum, int count) {
    enter(Topic.FORECASTS, owner, granularity).figures.add(bucket, sum, count);
  }

  void band(Group owner, int hour, double[] forecastLowHigh) {
    enter(Topic.BANDS, owner, Granularity.HOUR).figures.add(hour, forecastLowHigh);
  }

  public void error(
      Group owner,
      Granularity granularity,
      int bucket,
      ForecastError error,
      OptionalDouble groupWape) {
    enter(Topic.ERRORS, owner, granularity)
        .figures
        .add(
            bucket,
            error.actual(),
            error.forecast(),
            error.bias(),
            error.wape().orElse(NaN),
            groupWape.orElse(NaN));
  }

  public void night(Group owner, NightFlow lowest) {
    Balance balance = lowest.balance().orElse(null);
    enter(Topic.NIGHTS, owner, Granularity.DAY)
        .figures
        .add(
            lowest.day(),
            Math.floorMod(lowest.hour(), 24),
            lowest.flow(),
            balance == null ? NaN : balance.inflow(),
            balance == null ? NaN : balance.loss().orElse(NaN));
  }

  public void balance(Group owner, Granularity granularity, int bucket, Balance balance, int days) {
    enter(Topic.BALANCE, owner, granularity)
        .figures
        .add(
            bucket,
            balance.inflow(),
            balance.outflow(),
            balance.consumption(),
            balance.missing(),
            balance.loss().orElse(NaN),
            balance.lossShare().orElse(NaN),
            days);
  }

  private Open enter(Topic topic, Group owner, Granularity granularity) {
    Open last = open.get(topic);
    if (last != null && last.figures.granularity == granularity && last.group.equals(owner)) {
      return last;
    }
    if (last != null) {
      handOn(last);
    }
    int place = places.getOrDefault(owner, -1);
    Open next =
        new Open(
            owner,
            place,
            new Figures(topic, granularity),
            new Rankings(granularity, place, places.size()));
    open.put(topic, next);
    return next;
  }

  /** Hands on the last rows of each topic. */
  public void flush() {
    open.values().forEach(this::handOn);
    open.clear();
  }

  private void handOn(Open done) {
    if (done.place < 0) {
      return;
    }
    Figures figures = done.figures;
    if (figures.granularity == Granularity.HOUR) {
      int room = HOURS / (done.place + 1);
      int first = figures.startOfLatest(figures.size());
      int recent = figures.startOfLatest(24 * RECENT_DAYS);
      if (figures.size() - recent <= room) {
        sink.accept(figures.pack(recent, figures.size(), start(Part.RECENT_HOURS, done)));
      }
      if (recent > first && figures.size() - first <= room) {
        sink.accept(figures.pack(first, recent, start(Part.EARLIER_HOURS, done)));
      }
    } else {
      int first = figures.startOfLatest(Math.max(RECENT_DAYS, SHARED_ROWS / places.size()));
      sink.accept(figures.pack(first, figures.size(), start(Part.DAYS, done)));
    }
    if (done.rankings.isWanted()) {
      boolean isLong = figures.granularity.compareTo(Granularity.DAY) > 0;
      sink.accept(
          done.rankings.pack(start(isLong ? Part.LONG_RANKINGS : Part.SHORT_RANKINGS, done)));
    }
  }

  private Packer start(Part part, Open done) {
    return new Packer().count(part.ordinal()).count(done.place).text(Unit.symbolOf(unit));
  }
}
