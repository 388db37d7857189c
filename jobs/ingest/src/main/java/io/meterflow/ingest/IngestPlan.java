package io.meterflow.ingest;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.CacheFile;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.readings.Partition;
import java.util.List;

/**
 * What the tasks of an ingest must know.
 *
 * @param hasHistory whether the table by meter has any rows
 */
record IngestPlan(
    TableSettings tables, List<Partition> partitions, boolean hasHistory, long stamp) {
  static final CacheFile<IngestPlan> CACHED =
      new CacheFile<>("ingest-plan", IngestPlan::pack, IngestPlan::unpack);

  private void pack(Packer out) {
    tables.pack(out);
    out.list(partitions, Partition::pack).flag(hasHistory).count(stamp);
  }

  private static IngestPlan unpack(Unpacker in) {
    return new IngestPlan(
        TableSettings.unpack(in), in.list(Partition::unpack), in.flag(), in.count());
  }
}
