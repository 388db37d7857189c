package io.meterflow.engine.plan;

import io.meterflow.engine.Md5;
import io.meterflow.engine.history.MeterChange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.pass.Rules;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What has happened in the store, in one zone's days.
 *
 * @param known the days that can have, or have had, any totals
 * @param expired the days whose readings retention has deleted, in whole or in part
 * @param horizon the last day on which a silence is estimated
 * @param since those of the known days that have changed since a version
 * @param byMeter the changes since the version of the day totals, if they are on record
 */
public record Changes(
    DaySet known,
    DaySet expired,
    int horizon,
    Function<Version, DaySet> since,
    Optional<ByMeter> byMeter) {

  /**
   * Whose totals have changed on which days.
   *
   * @param changed the days of each meter whose totals can have changed
   * @param delivered those of them on which its readings have
   * @param everyMeter the days on which any meter's silence has grown or shrunk
   */
  public record ByMeter(Map<Md5, DaySet> changed, Map<Md5, DaySet> delivered, DaySet everyMeter) {}

  /**
   * Finds the changes up to a version.
   *
   * @param spreads whether the run's own values are spread
   */
  record Reader(Ledger ledger, ZoneId zone, Version now, DaySet known, boolean spreads) {

    /** Meters are listed only if something has changed beside the days that are folded anyway. */
    Changes read(Version ofTotals, DaySet foldedAnyway) throws IOException {
      Map<Version, DaySet> found = new HashMap<>();
      Function<Version, DaySet> since = version -> found.computeIfAbsent(version, this::since);
      boolean listed =
          ofTotals.own() != 0
              && ofTotals.rules() == now.rules()
              && !since.apply(ofTotals).without(foldedAnyway).without(silences(ofTotals)).isEmpty();
      return new Changes(
          known, expired(), now.horizon(), since, listed ? byMeter(ofTotals) : Optional.empty());
    }

    private DaySet expired() throws IOException {
      long before = ledger.expiredBefore();
      return before == Span.ALWAYS.start()
          ? new DaySet()
          : DaySet.of(DaySet.FIRST, new ZoneClock(zone).dayOf(before - 1));
    }

    private DaySet since(Version then) {
      return then.rules() != now.rules()
          ? known
          : ledger
              .commits()
              .changedSince(then.own(), zone, spreads)
              .or(
                  ledger
                      .comparedCommits()
                      .changedSince(then.compared(), zone, Rules.spreads(now.rules())))
              .and(known)
              .addAll(silences(then));
    }

    /** The silences of the old horizon's own day are estimated again too. */
    private DaySet silences(Version then) {
      return then.horizon() == now.horizon()
          ? new DaySet()
          : known.and(
              DaySet.of(
                  Math.min(then.horizon(), now.horizon()),
                  Math.max(then.horizon(), now.horizon())));
    }

    private Optional<ByMeter> byMeter(Version then) throws IOException {
      Optional<Map<Md5, MeterChange>> own = ledger.changedMeters(then.own());
      Optional<Map<Md5, MeterChange>> compared = ledger.comparedChangedMeters(then.compared());
      if (own.isEmpty() || compared.isEmpty()) {
        return Optional.empty();
      }
      ZoneClock clock = new ZoneClock(zone);
      ByMeter meters = new ByMeter(new HashMap<>(), new HashMap<>(), silences(then));
      own.get()
          .forEach(
              (meter, change) -> {
                meters.changed.put(meter, change.days(clock, spreads).and(known));
                meters.delivered.put(meter, change.days(clock, false).and(known));
              });
      compared
          .get()
          .forEach(
              (meter, change) ->
                  meters.changed.merge(
                      meter,
                      change.days(clock, Rules.spreads(now.rules())).and(known),
                      DaySet::or));
      return Optional.of(meters);
    }
  }
}
