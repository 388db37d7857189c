package io.meterflow.daiad.mirror;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.store.Store;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * How far DAIAD's tables follow the store. It is a row of the store.
 *
 * @param commits the stamps of the commits that any reading in them may stand on: the last that was
 *     mirrored whole, and then those of which a dead run may have written a part
 * @param ownStamps the timestamps of the cells that the mirror has written, in order
 */
public record MirrorState(List<Long> commits, List<Long> ownStamps) {
  private static final byte[] ROW = Bytes.toBytes("x");

  public static MirrorState of(Store store) throws IOException {
    Result row = store.get(new Get(ROW));
    if (row.isEmpty()) {
      return new MirrorState(List.of(0L), List.of());
    }
    Unpacker in = new Unpacker(row.value());
    return new MirrorState(in.list(Unpacker::count), in.list(Unpacker::count));
  }

  public void save(TableRun run, Store store) throws IOException {
    Packer out = new Packer();
    for (List<Long> stamps : List.of(commits, ownStamps)) {
      out.list(stamps, (stamp, packer) -> packer.count(stamp));
    }
    run.lock().check();
    store.put(
        List.of(
            new Put(ROW, run.state().nextStamp()).addColumn(Store.FAMILY, ROW, out.toByteArray())));
  }
}
