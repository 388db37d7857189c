package io.meterflow.aggregate.files;

import static java.util.Objects.requireNonNull;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.Group;
import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.pass.Horizon;
import io.meterflow.meters.pass.MeterPass;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** One meter's totals after another, each worked out once for all of its groups in a zone. */
final class ZoneTotals {
  private record Zone(ZoneClock clock, int horizon) {}

  private final Horizon horizon;
  private final Map<ZoneId, Zone> zones = new HashMap<>();
  private final Zone[] zoneOfGroup;
  private final Map<Zone, HoursAndDays> found = new HashMap<>(2);
  private Function<Zone, HoursAndDays> meter = zone -> HoursAndDays.NONE;

  ZoneTotals(List<Group> groups, Horizon horizon) {
    this.horizon = horizon;
    zoneOfGroup = groups.stream().map(group -> zone(group.zone())).toArray(Zone[]::new);
  }

  private Zone zone(ZoneId id) {
    return zones.computeIfAbsent(id, absent -> new Zone(new ZoneClock(id), horizon.lastDay(id)));
  }

  /** Moves on to one dataset of a meter. */
  void enter(Dataset dataset, Map<Dataset, MeterPass> passes) {
    MeterPass own = requireNonNull(passes.get(dataset));
    found.clear();
    meter =
        zone ->
            dataset == Dataset.READINGS
                ? own.totals(zone.clock, zone.horizon, Span.ALWAYS)
                : own.forecasts(passes.get(Dataset.READINGS), zone.clock, Span.ALWAYS);
  }

  HoursAndDays in(ZoneId zone) {
    return found.computeIfAbsent(zone(zone), meter);
  }

  /** Divides some groups by zone. */
  void forEachZone(int[] groups, BiConsumer<HoursAndDays, int[]> action) {
    IntArrayList left = new IntArrayList(groups);
    while (!left.isEmpty()) {
      Zone zone = zoneOfGroup[left.getInt(0)];
      IntArrayList inZone = new IntArrayList(left);
      inZone.removeIf((int group) -> !zoneOfGroup[group].equals(zone));
      left.removeIf((int group) -> zoneOfGroup[group].equals(zone));
      action.accept(found.computeIfAbsent(zone, meter), inZone.toIntArray());
    }
  }
}
