package io.meterflow.daiad.mirror;

import io.meterflow.daiad.layout.ReadingKeys;
import io.meterflow.engine.Md5;
import io.meterflow.meters.Span;
import io.meterflow.runtime.Background;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Creates those of DAIAD's tables of readings that are missing, split for the readings that are
 * about to fill them.
 */
final class NewTables {
  private static final long READINGS_PER_REGION = 4_000_000;
  private static final int FEWEST_REGIONS = 4;
  private static final int MOST_REGIONS = 64;

  private NewTables() {}

  static void create(Tables tables, Span extent, long readings)
      throws IOException, InterruptedException {
    TableSettings names = tables.settings();
    int regions = (int) Math.min(MOST_REGIONS, 1 + readings / READINGS_PER_REGION);
    Map<TableName, List<byte[]>> splits =
        Map.of(
            names.byTime(), byTime(names, extent, regions),
            names.byMeter(), Md5.splits(Math.max(FEWEST_REGIONS, regions)));
    Background.map(
        List.copyOf(splits.entrySet()),
        table -> {
          tables.createIfMissing(table.getKey(), table.getValue());
          return table;
        });
  }

  /**
   * Whole seconds reach only some partitions. Each of those is cut by time, with a region of its
   * own for the days to come.
   */
  private static List<byte[]> byTime(TableSettings names, Span extent, int regions) {
    ReadingKeys keys = new ReadingKeys(names.dataset());
    int[] partitions =
        IntStream.range(0, names.partitions())
            .map(second -> ReadingKeys.partitionOf(second, 0, names.partitions()))
            .distinct()
            .sorted()
            .toArray();
    int cuts = Math.max(1, regions / partitions.length);
    SortedSet<byte[]> splits = new TreeSet<>(Bytes.BYTES_COMPARATOR);
    int step = 1 + partitions.length / MOST_REGIONS;
    for (int at = 0; at < partitions.length; at += step) {
      for (int cut = 0; cut < cuts; cut++) {
        splits.add(
            ReadingKeys.byTime(
                partitions[at],
                keys.bucketOf(extent.end() - 1 - (extent.end() - extent.start()) * cut / cuts)));
      }
    }
    return List.copyOf(splits);
  }
}
