package io.meterflow.tables.bulk;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.Listing;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Lists a cell of the first and last row that a task writes in each region, for the client to read
 * back. No HFile spans two regions, so none can go missing unnoticed.
 */
final class CheckedSink implements CellSink {
  private final CellSink sink;
  private final TargetTable target;
  private final Listing.Writer samples;
  private int region;
  private @Nullable Cell latest;

  CheckedSink(CellSink sink, TargetTable target, TaskAttemptContext task) {
    this.sink = sink;
    this.target = target;
    samples = listing(target).writer(task);
  }

  private static Listing listing(TargetTable target) {
    return new Listing("samples-of-" + target.folder());
  }

  @Override
  public void write(List<Cell> row) throws IOException {
    Cell cell = row.get(0);
    while (target.isPast(region, cell)) {
      endRegion();
      region++;
    }
    if (latest == null) {
      list(cell);
    }
    latest = cell;
    sink.write(row);
  }

  @Override
  public void endRegion() throws IOException {
    if (latest != null) {
      list(latest);
      latest = null;
      sink.endRegion();
    }
  }

  private void list(Cell cell) {
    byte[] row = CellUtil.cloneRow(cell);
    samples.add(
        row,
        new Packer()
            .bytes(row)
            .bytes(CellUtil.cloneQualifier(cell))
            .count(cell.getTimestamp())
            .flag(CellUtil.isDelete(cell)));
  }

  @Override
  public void close() throws IOException {
    try (sink;
        samples) {
      endRegion();
    }
  }

  /** Throws unless the table shows each listed write, or a later one to the same column. */
  static void verify(Tables tables, TargetTable target, Configuration conf, Path jobOutput)
      throws IOException {
    try (Table table = tables.table(target.table())) {
      listing(target)
          .read(
              conf,
              jobOutput,
              sample -> verify(table, tables.settings().familyOf(target.table()), sample));
    }
  }

  private static boolean verify(Table table, byte[] family, Unpacker sample) throws IOException {
    byte[] row = sample.bytes();
    Result stored = table.get(new Get(row).addColumn(family, sample.bytes()));
    long written = sample.count();
    boolean deleted = sample.flag();
    if (stored.isEmpty() ? !deleted : stored.rawCells()[0].getTimestamp() < written) {
      throw new IOException(
          table.getName()
              + " does not show what this run wrote to the row "
              + Bytes.toHex(row)
              + ". A deletion with a timestamp in the future can hide it; check the clocks of"
              + " the table's other writers, and run the command again.");
    }
    return true;
  }
}
