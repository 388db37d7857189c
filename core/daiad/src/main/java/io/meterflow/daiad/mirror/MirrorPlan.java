package io.meterflow.daiad.mirror;

import io.meterflow.daiad.layout.Partition;
import io.meterflow.engine.Md5;
import io.meterflow.engine.Packing;
import io.meterflow.engine.history.Commit;
import io.meterflow.engine.history.CommitLog;
import io.meterflow.meters.TimeSet;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.CacheFile;
import io.meterflow.tables.TableSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What the mirror's tasks must know.
 *
 * @param earlier the commits that a reading in DAIAD's tables may stand on
 * @param meters the changed times of each meter, if those are on record
 * @param stamp the timestamp of the cells to write
 */
record MirrorPlan(
    TableSettings tables,
    List<Partition> partitions,
    CommitLog commits,
    List<Long> earlier,
    Optional<Map<Md5, TimeSet>> meters,
    long stamp) {
  static final CacheFile<MirrorPlan> CACHED =
      new CacheFile<>("mirror", MirrorPlan::pack, MirrorPlan::unpack);

  /** The times at which any meter has changed. */
  TimeSet times() {
    return commits.after(earlier.get(0)).stream()
        .map(Commit::touched)
        .reduce(new TimeSet(), TimeSet::addAll);
  }

  private void pack(Packer out) {
    tables.pack(out);
    commits
        .pack(out.list(partitions, Partition::pack))
        .list(earlier, (each, packer) -> packer.count(each));
    out.flag(meters.isPresent());
    meters.ifPresent(
        changed ->
            out.list(
                changed.entrySet(),
                (meter, packer) -> Packing.pack(meter.getValue(), meter.getKey().pack(packer))));
    out.count(stamp);
  }

  private static MirrorPlan unpack(Unpacker in) {
    return new MirrorPlan(
        TableSettings.unpack(in),
        in.list(Partition::unpack),
        CommitLog.unpack(in),
        in.list(Unpacker::count),
        in.flag()
            ? Optional.of(
                in.list(meter -> Map.entry(Md5.unpack(meter), Packing.times(meter))).stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)))
            : Optional.empty(),
        in.count());
  }
}
