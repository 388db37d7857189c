package io.meterflow.daiad.imports;

import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.state.StateTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.io.TimeRange;
import org.apache.hadoop.hbase.util.Bytes;

/** The cell timestamps that the search for changes has yet to see. */
public final class ChangeWindow {
  public static final byte[] SEARCHED = Bytes.toBytes("searched");

  /** Each stamp that is left out costs a search of its own. */
  private static final int MOST_LEFT_OUT = 20;

  private ChangeWindow() {}

  /**
   * From an overlap before the last search, since clocks differ and writes take time. Some stamps
   * of Meterflow's own cells, which come in order, are left out.
   */
  public static List<TimeRange> open(StateTable state, Settings settings, List<Long> own)
      throws IOException {
    long overlap =
        1000L
            * settings.get(
                "meterflow.changes.overlap-s", Parsers.wholeNumber(0, Integer.MAX_VALUE));
    byte[] searched = state.get(StateTable.RUNS).getValue(StateTable.FAMILY, SEARCHED);
    long from = searched == null ? 0 : Math.max(0, Bytes.toLong(searched) - overlap);
    List<TimeRange> ranges = new ArrayList<>();
    for (long stamp : own.subList(Math.max(0, own.size() - MOST_LEFT_OUT), own.size())) {
      if (stamp >= from) {
        ranges.add(TimeRange.between(from, stamp));
        from = stamp + 1;
      }
    }
    ranges.add(TimeRange.from(from));
    return ranges;
  }

  /** Notes that what a search found is in the store. It began at that time of the server. */
  public static void advance(StateTable state, long serverTime) throws IOException {
    state.put(
        new Put(StateTable.RUNS, state.nextStamp())
            .addColumn(StateTable.FAMILY, SEARCHED, Bytes.toBytes(serverTime)));
  }
}
