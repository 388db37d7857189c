package io.meterflow.aggregate.files;

import io.meterflow.engine.Packing;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.pass.Rules;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.CacheFile;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/**
 * What the first job does with each meter.
 *
 * @param meterFiles the granularities at which each meter's totals are written
 * @param zone that of those totals
 */
record MeterPlan(
    DayRange days,
    int rankingLength,
    int leakHours,
    Rules rules,
    List<Granularity> meterFiles,
    ZoneId zone) {
  static final CacheFile<MeterPlan> CACHED =
      new CacheFile<>("plan", MeterPlan::pack, MeterPlan::unpack);

  private void pack(Packer out) {
    out.text(days.first().toString())
        .text(days.last().toString())
        .count(rankingLength)
        .count(leakHours);
    Packing.pack(rules, out)
        .list(meterFiles, (each, packer) -> packer.text(each.name()))
        .text(zone.getId());
  }

  private static MeterPlan unpack(Unpacker in) {
    return new MeterPlan(
        new DayRange(LocalDate.parse(in.text()), LocalDate.parse(in.text())),
        in.smallCount(),
        in.smallCount(),
        Packing.rules(in),
        in.list(each -> Granularity.valueOf(each.text())),
        ZoneId.of(in.text()));
  }
}
