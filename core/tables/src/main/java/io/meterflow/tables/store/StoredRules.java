package io.meterflow.tables.store;

import io.meterflow.engine.Packing;
import io.meterflow.meters.pass.Rules;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;

/** The rules of the last run into a table of aggregates, so that its exports agree with it. */
public record StoredRules(Store store) {
  public void save(Rules rules, long stamp) throws IOException {
    if (!store.isEmpty() && !find().equals(Optional.of(rules))) {
      store.put(
          List.of(
              new Put(row(), stamp)
                  .addColumn(
                      Store.FAMILY, Store.VALUE, Packing.pack(rules, new Packer()).toByteArray())));
    }
  }

  public Optional<Rules> find() throws IOException {
    Result row = store.get(new Get(row()));
    return row.isEmpty() ? Optional.empty() : Optional.of(Packing.rules(new Unpacker(row.value())));
  }

  private byte[] row() {
    return Bytes.toBytes("r" + store.tables().settings().aggregates().getNameAsString());
  }
}
