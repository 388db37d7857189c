package io.meterflow.engine.plan;

import io.meterflow.engine.Md5;
import io.meterflow.engine.MemberPacking;
import io.meterflow.engine.Packing;
import io.meterflow.meters.BucketTotals;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.MemberRole;
import io.meterflow.meters.MeterTotals;
import io.meterflow.meters.Timeline;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What an erased point added to its groups in one zone. It stays in their sums, and is in no
 * ranking.
 *
 * @param roles what the point was to each group, by the group's key
 * @param whole the buckets in which it has nothing of its own any more
 * @param corrections what its other buckets have lost, as those beside the erased days may
 */
public record NamelessPart(
    ZoneId zone,
    Map<Md5, Timeline<MemberRole>> roles,
    HoursAndDays whole,
    HoursAndDays corrections) {
  /** From the point's totals before an erasure and after it. */
  public static NamelessPart between(
      ZoneId zone, Map<Md5, Timeline<MemberRole>> roles, HoursAndDays before, HoursAndDays after) {
    return new NamelessPart(
        zone,
        roles,
        new HoursAndDays(gone(before.hours(), after.hours()), gone(before.days(), after.days())),
        new HoursAndDays(lost(before.hours(), after.hours()), lost(before.days(), after.days())));
  }

  private static MeterTotals gone(MeterTotals before, MeterTotals after) {
    List<MeterTotals> parts = new ArrayList<>();
    before.forEach(
        (measure, was) ->
            parts.add(
                MeterTotals.of(measure, was)
                    .without(buckets(after.orEmpty(measure, was.granularity())))));
    return parts.stream().reduce(MeterTotals.NONE, MeterTotals::plus);
  }

  private static MeterTotals lost(MeterTotals before, MeterTotals after) {
    List<MeterTotals> parts = new ArrayList<>();
    after.forEach(
        (measure, is) -> {
          BucketTotals all = before.orEmpty(measure, is.granularity()).minus(is);
          Set<Integer> kept = buckets(is);
          BucketTotals changed = new BucketTotals(is.granularity(), 0);
          IntStream.range(0, all.size())
              .filter(at -> all.total(at) != 0 && kept.contains(all.bucket(at)))
              .forEach(at -> changed.add(all.bucket(at), all.total(at)));
          parts.add(MeterTotals.of(measure, changed));
        });
    return parts.stream().reduce(MeterTotals.NONE, MeterTotals::plus);
  }

  private static Set<Integer> buckets(BucketTotals totals) {
    return IntStream.range(0, totals.size()).mapToObj(totals::bucket).collect(Collectors.toSet());
  }

  public void pack(Packer out) {
    out.text(zone.getId())
        .list(
            roles.entrySet(),
            (group, packer) ->
                MemberPacking.pack(
                    group.getValue(),
                    group.getKey().pack(packer),
                    (role, same) -> same.count(role.ordinal())));
    Stream.of(whole.hours(), whole.days(), corrections.hours(), corrections.days())
        .map(Packing::pack)
        .forEach(out::bytes);
  }

  public static NamelessPart unpack(Unpacker in) {
    return new NamelessPart(
        ZoneId.of(in.text()),
        ZonePlan.fill(
            new HashMap<>(),
            in,
            () ->
                Map.entry(
                    Md5.unpack(in),
                    MemberPacking.timeline(in, role -> MemberRole.values()[in.smallCount()]))),
        totals(in),
        totals(in));
  }

  private static HoursAndDays totals(Unpacker in) {
    return new HoursAndDays(
        Packing.totals(Granularity.HOUR, List.of(in.bytes())),
        Packing.dayTotals(List.of(in.bytes())));
  }
}
