package io.meterflow.daiad.imports;

import io.meterflow.daiad.layout.Partition;
import io.meterflow.daiad.layout.ReadingKeys;
import io.meterflow.engine.Packing;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Span;
import io.meterflow.meters.TimeSet;
import io.meterflow.meters.ZoneClock;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.CacheFile;
import io.meterflow.tables.TableSettings;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What one job reads from the table by time.
 *
 * @param days the days that it compares with the store, in each zone
 * @param withdrawn the days on which readings that the table lacks leave the store, in each zone
 * @param expired those on which they stay, whatever another zone says
 * @param mirrored whether the table should have the delivered readings too
 * @param ownStamps the timestamps of the mirror's cells
 */
public record ImportPlan(
    TableSettings tables,
    List<Partition> partitions,
    Map<ZoneId, DaySet> days,
    Map<ZoneId, DaySet> withdrawn,
    Map<ZoneId, DaySet> expired,
    boolean mirrored,
    List<Long> ownStamps) {
  public static final CacheFile<ImportPlan> CACHED =
      new CacheFile<>("import", ImportPlan::pack, ImportPlan::unpack);

  /** The times of all of its days. */
  public TimeSet times() {
    return timesOf(days);
  }

  public static TimeSet timesOf(Map<ZoneId, DaySet> days) {
    TimeSet times = new TimeSet();
    days.forEach((zone, some) -> some.ranges().forEach(range -> times.add(Span.of(range, zone))));
    return times;
  }

  /** The buckets that hold them, in the table's order. */
  long[] buckets() {
    return times().spans().stream()
        .flatMapToLong(new ReadingKeys(tables.dataset())::bucketsOf)
        .sorted()
        .distinct()
        .toArray();
  }

  boolean withdraws(long time) {
    return holds(withdrawn, time) && !holds(expired, time);
  }

  private static boolean holds(Map<ZoneId, DaySet> days, long time) {
    return days.entrySet().stream()
        .anyMatch(zone -> zone.getValue().contains(new ZoneClock(zone.getKey()).dayOf(time)));
  }

  private void pack(Packer out) {
    tables.pack(out);
    out.list(partitions, Partition::pack);
    for (Map<ZoneId, DaySet> zones : List.of(days, withdrawn, expired)) {
      out.list(
          zones.entrySet(),
          (zone, packer) -> Packing.pack(zone.getValue(), packer.text(zone.getKey().getId())));
    }
    out.flag(mirrored).list(ownStamps, (stamp, packer) -> packer.count(stamp));
  }

  private static ImportPlan unpack(Unpacker in) {
    return new ImportPlan(
        TableSettings.unpack(in),
        in.list(Partition::unpack),
        zones(in),
        zones(in),
        zones(in),
        in.flag(),
        in.list(Unpacker::count));
  }

  private static Map<ZoneId, DaySet> zones(Unpacker in) {
    return in.list(zone -> Map.entry(ZoneId.of(zone.text()), Packing.days(zone))).stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
