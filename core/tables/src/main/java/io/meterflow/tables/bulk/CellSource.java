package io.meterflow.tables.bulk;

import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table's cells for a task: from the snapshot that its job was given, or else from the
 * region servers. Only a task can tell whether it has the rights, keys and codecs for a snapshot's
 * files, so it turns to the servers at the row where those fail it.
 */
public final class CellSource implements Closeable {
  private static final int RANGES_PER_SCAN = 20_000;

  /** Receives the rows, in the table's order. */
  @FunctionalInterface
  public interface Visitor {
    void visit(Result row) throws IOException;

    /** Comes after the rows of the range at an index. */
    default void endOfRange(int index) throws IOException {}
  }

  private final Configuration task;
  private final TableSettings settings;
  private final TableName table;
  private @Nullable JobConf snapshot;
  private @Nullable Tables servers;

  public CellSource(Configuration task, TableSettings settings, TableName table) {
    this.task = task;
    this.settings = settings;
    this.table = table;
    snapshot = FormatSettings.SNAPSHOT.load(table, task).orElse(null);
  }

  /** The ranges are in order and apart. Each includes its start row, and not its stop row. */
  public void read(List<RowRange> ranges, Visitor visitor) throws IOException {
    for (int from = 0; from < ranges.size(); from += RANGES_PER_SCAN) {
      int to = Math.min(ranges.size(), from + RANGES_PER_SCAN);
      Scan scan = new Scan().addFamily(settings.familyBytes()).setCacheBlocks(false);
      try (Rows rows = new Rows(RowRanges.confine(scan, ranges.subList(from, to)))) {
        Result row = rows.next();
        for (int index = from; index < to; index++) {
          RowRange range = ranges.get(index);
          for (; row != null && range.contains(row.getRow()); row = rows.next()) {
            visitor.visit(row);
          }
          visitor.endOfRange(index);
        }
      }
    }
  }

  /** The rows of one scan. */
  private final class Rows implements Closeable {
    private final Scan scan;
    private @Nullable SnapshotScanner fromFiles;
    private @Nullable ResultScanner fromServers;
    private @Nullable Result last;

    Rows(Scan scan) {
      this.scan = scan;
    }

    @Nullable Result next() throws IOException {
      if (snapshot != null) {
        try {
          fromFiles = fromFiles == null ? new SnapshotScanner(snapshot, scan) : fromFiles;
          last = fromFiles.next();
          return last;
        } catch (InterruptedException stopped) {
          Thread.currentThread().interrupt();
          throw new InterruptedIOException();
        } catch (IOException | RuntimeException | LinkageError failed) {
          if (!Fallback.allows(settings, "read a snapshot of " + table, failed)) {
            throw failed;
          }
          snapshot = null;
        }
      }
      if (fromServers == null) {
        servers = servers == null ? Tables.connect(task, settings) : servers;
        fromServers =
            servers.scan(table, last == null ? scan : scan.withStartRow(last.getRow(), false));
      }
      return fromServers.next();
    }

    @Override
    public void close() throws IOException {
      try (SnapshotScanner files = fromFiles;
          ResultScanner served = fromServers) {
        last = null;
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (servers != null) {
      servers.close();
    }
  }
}
