package io.meterflow.engine.plan;

import io.meterflow.engine.Md5;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.ZoneClock;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What has happened in the store, in one zone's days.
 *
 * @param known the days that have, or have had, any consumption
 * @param since those of them that have changed since a version
 * @param byMeter each meter's changed days since the version of the day totals, if that is on
 *     record
 */
public record Changes(
    DaySet known, Function<Version, DaySet> since, Optional<Map<Md5, DaySet>> byMeter) {
  /** Meters are listed only if something has changed beside the days that are folded anyway. */
  static Changes read(Ledger ledger, ZoneId zone, Version ofTotals, DaySet foldedAnyway)
      throws IOException {
    DaySet known = ledger.commits().knownDays(zone);
    Map<Version, DaySet> found = new HashMap<>();
    Function<Version, DaySet> since =
        version ->
            found.computeIfAbsent(
                version,
                any ->
                    ledger
                        .commits()
                        .changedSince(version.own(), zone)
                        .or(ledger.comparedCommits().changedSince(version.compared(), zone))
                        .and(known));
    if (ofTotals.equals(Version.NONE) || since.apply(ofTotals).without(foldedAnyway).isEmpty()) {
      return new Changes(known, since, Optional.empty());
    }
    ZoneClock clock = new ZoneClock(zone);
    return new Changes(
        known,
        since,
        ledger
            .changedMeters(ofTotals)
            .map(
                meters ->
                    meters.entrySet().stream()
                        .collect(
                            Collectors.toMap(
                                Map.Entry::getKey,
                                meter -> meter.getValue().days(clock).and(known)))));
  }
}
