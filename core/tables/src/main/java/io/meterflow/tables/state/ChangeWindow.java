package io.meterflow.tables.state;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.io.TimeRange;
import org.apache.hadoop.hbase.util.Bytes;

/** The cell timestamps that the search for changes has yet to see. */
public final class ChangeWindow {
  private static final byte[] SEARCHED = Bytes.toBytes("searched");
  private static final byte[] INGESTS = Bytes.toBytes("ingests");
  private static final int INGESTS_REMEMBERED = 20;

  private ChangeWindow() {}

  /**
   * From an overlap before the last search, since clocks differ and writes take time. Ingests that
   * ended before that search are cut out: they held the lock, so it saw all of their cells.
   */
  public static List<TimeRange> open(StateTable state, Duration overlap) throws IOException {
    Result runs = state.get(StateTable.RUNS);
    Cell searched = runs.getColumnLatestCell(StateTable.FAMILY, SEARCHED);
    long from =
        searched == null
            ? 0
            : Math.max(0, Bytes.toLong(CellUtil.cloneValue(searched)) - overlap.toMillis());
    List<TimeRange> ranges = new ArrayList<>();
    for (long ingest : ingests(runs)) {
      if (searched != null && ingest >= from && ingest < searched.getTimestamp()) {
        ranges.add(TimeRange.between(from, ingest));
        from = ingest + 1;
      }
    }
    ranges.add(TimeRange.from(from));
    return ranges;
  }

  /** The server time at which the last search began. */
  static OptionalLong lastSearch(StateTable state) throws IOException {
    byte[] searched = state.get(StateTable.RUNS).getValue(StateTable.FAMILY, SEARCHED);
    return searched == null ? OptionalLong.empty() : OptionalLong.of(Bytes.toLong(searched));
  }

  /** Notes that a search which began at a server time is safely in the ledgers. */
  public static void advance(StateTable state, long serverTime, long stamp) throws IOException {
    state.put(
        new Put(StateTable.RUNS, stamp)
            .addColumn(StateTable.FAMILY, SEARCHED, Bytes.toBytes(serverTime)));
  }

  /** Notes an ingest that has written all of its cells. */
  public static void noteIngest(StateTable state, long stamp) throws IOException {
    List<Long> stamps = new ArrayList<>(ingests(state.get(StateTable.RUNS)));
    stamps.add(stamp);
    byte[] latest =
        new Packer()
            .list(
                stamps.subList(Math.max(0, stamps.size() - INGESTS_REMEMBERED), stamps.size()),
                (each, out) -> out.count(each))
            .toByteArray();
    state.put(new Put(StateTable.RUNS, stamp).addColumn(StateTable.FAMILY, INGESTS, latest));
  }

  private static List<Long> ingests(Result runs) {
    byte[] packed = runs.getValue(StateTable.FAMILY, INGESTS);
    return packed == null ? List.of() : new Unpacker(packed).list(Unpacker::count);
  }
}
