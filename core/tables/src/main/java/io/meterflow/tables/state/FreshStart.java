package io.meterflow.tables.state;

import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableRun;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Notices that a user has dropped the readings and all aggregates to start again, so that old
 * totals do not come back.
 */
public final class FreshStart {
  private static final byte[] CREATED = Bytes.toBytes("created");

  private FreshStart() {}

  /**
   * For a run whose output table is empty. Forgets all days and totals if an ingest has made the
   * table by time anew since the last run, and no other output table rests on them. Returns whether
   * it did.
   */
  public static boolean forgetOldTable(TableRun run) throws IOException {
    OptionalLong lastRun = ChangeWindow.lastSearch(run.state());
    if (lastRun.isEmpty()
        || createdAt(run.state()) <= lastRun.getAsLong()
        || new GroupPlaces(run.state(), run.tables().settings()).anyInOtherTables()) {
      return false;
    }
    try (Table table = run.state().table();
        BufferedMutator deletes =
            run.tables().connection().getBufferedMutator(run.state().name())) {
      for (String kind : List.of(KeptTotals.ROWS, KeptReadings.ROWS, DayLedger.ROWS)) {
        try (ResultScanner rows =
            table.getScanner(
                RowRanges.startingWith(Bytes.toBytes(kind)).setFilter(new FirstKeyOnlyFilter()))) {
          for (Result row = rows.next(); row != null; row = rows.next()) {
            deletes.mutate(new Delete(row.getRow(), run.stamp() - 1));
          }
        }
      }
    }
    return true;
  }

  /** For an ingest that is about to create the table by time. HBase keeps no table's age. */
  public static void noteNewTable(TableRun run) throws IOException {
    run.state()
        .put(new Put(StateTable.RUNS, run.stamp()).addColumn(StateTable.FAMILY, CREATED, CREATED));
  }

  private static long createdAt(StateTable state) throws IOException {
    Cell note = state.get(StateTable.RUNS).getColumnLatestCell(StateTable.FAMILY, CREATED);
    return note == null ? 0 : note.getTimestamp();
  }
}
