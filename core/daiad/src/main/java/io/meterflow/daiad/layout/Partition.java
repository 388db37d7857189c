package io.meterflow.daiad.layout;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.command.Console;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.util.Bytes;

/** A partition that the table by time really has, with the bucket of its newest row. */
public record Partition(int number, long newestBucket) {

  /** Finds them all. One whose rows were just deleted is among them, since that is a change too. */
  public static List<Partition> of(Tables tables) throws IOException {
    TableSettings settings = tables.settings();
    List<Partition> partitions = new ArrayList<>();
    try (Table table = tables.table(settings.byTime())) {
      for (int next = 0; next <= 0xFFFF; next = partitions.get(partitions.size() - 1).number + 1) {
        Scan scan =
            new Scan()
                .withStartRow(next == 0 ? HConstants.EMPTY_START_ROW : Bytes.toBytes((short) next))
                .addFamily(settings.familyBytes())
                .setRaw(true)
                .setFilter(new KeyOnlyFilter())
                .setOneRowLimit();
        try (ResultScanner rows = table.getScanner(scan)) {
          Result row = rows.next();
          if (row == null) {
            break;
          }
          long bucket = ReadingKeys.bucketByTime(row.rawCells()[0]);
          partitions.add(new Partition(Short.toUnsignedInt(Bytes.toShort(row.getRow())), bucket));
        }
      }
    }
    return partitions;
  }

  /** The same, with a warning if the settings give too few. */
  public static List<Partition> of(Tables tables, Console console) throws IOException {
    TableSettings settings = tables.settings();
    List<Partition> partitions = of(tables);
    int needed = partitions.isEmpty() ? 0 : partitions.get(partitions.size() - 1).number + 1;
    if (needed > settings.partitions()) {
      console.warn(
          settings.byTime()
              + " has at least "
              + needed
              + " partitions, but daiad.hbase.data.partitions is "
              + settings.partitions()
              + ". All of them are read; correct the setting.");
    }
    return partitions;
  }

  public void pack(Packer out) {
    out.count(number).count(newestBucket);
  }

  public static Partition unpack(Unpacker in) {
    return new Partition(in.smallCount(), in.count());
  }
}
