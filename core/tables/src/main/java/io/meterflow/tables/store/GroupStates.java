package io.meterflow.tables.store;

import io.meterflow.engine.Md5;
import io.meterflow.engine.plan.GroupState;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.RowRanges;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.util.Bytes;

/** The state and members of each group in one table of aggregates. */
public final class GroupStates {
  private static final byte STATE = 'a';
  private static final byte MEMBERS = 'm';

  private final Store store;
  private final byte[] prefix;

  public GroupStates(Store store, TableName aggregates) {
    this.store = store;
    prefix = Bytes.toBytes("g" + aggregates.getNameAsString() + "/");
  }

  /** The tables of aggregates that runs have written from a store, and its own. */
  public static Set<TableName> tablesOf(Store store) throws IOException {
    Set<TableName> tables = new LinkedHashSet<>(List.of(store.tables().settings().aggregates()));
    store.forEachRow(
        RowRanges.startingWith(Bytes.toBytes("g")).setFilter(new KeyOnlyFilter()),
        row ->
            tables.add(
                TableName.valueOf(
                    Bytes.toString(row.getRow(), 1, row.getRow().length - Md5.BYTES - 2))));
    return tables;
  }

  /** Those of the store's own table of aggregates. */
  public GroupStates(Store store) {
    this(store, store.tables().settings().aggregates());
  }

  public Map<Md5, GroupState> load() throws IOException {
    return load(RowRanges.startingWith(prefix));
  }

  /** Whether any run has written the table. */
  public boolean any() throws IOException {
    return !load(RowRanges.startingWith(prefix).setOneRowLimit()).isEmpty();
  }

  /** The state of one group, if it has any. */
  public Map<Md5, GroupState> load(Md5 group) throws IOException {
    return load(RowRanges.startingWith(row(group)));
  }

  private Map<Md5, GroupState> load(Scan scan) throws IOException {
    Map<Md5, GroupState> states = new HashMap<>();
    store.forEachRow(
        scan.setFilter(Blobs.only(STATE)),
        row ->
            states.put(
                RowRanges.digestOf(row),
                GroupState.unpack(new Unpacker(Blobs.read(row, STATE).orElseThrow()))));
    return states;
  }

  public Optional<byte[]> members(Md5 group) throws IOException {
    return Blobs.read(store.get(new Get(row(group)).setFilter(Blobs.only(MEMBERS))), MEMBERS);
  }

  public void save(Map<Md5, GroupState> states, Map<Md5, byte[]> members, long stamp)
      throws IOException {
    List<Put> puts = new ArrayList<>();
    states.forEach(
        (group, state) -> {
          Put put = Blobs.add(new Put(row(group), stamp), STATE, state.pack());
          byte[] own = members.get(group);
          puts.add(own == null ? put : Blobs.add(put, MEMBERS, own));
        });
    store.put(puts);
  }

  public void forget(Collection<Md5> groups, long stamp) throws IOException {
    store.delete(groups.stream().map(group -> new Delete(row(group), stamp)).toList());
  }

  private byte[] row(Md5 group) {
    return Bytes.add(prefix, group.toBytes());
  }
}
