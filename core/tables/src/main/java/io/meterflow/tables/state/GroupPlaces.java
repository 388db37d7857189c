package io.meterflow.tables.state;

import org.apache.hadoop.hbase.client.Table;

/** How far each group's rows in one aggregate table are up to date. Runs with other groups or tables have places of their own. */
public final class GroupPlaces {
  /**
   * @param stamp the last run that brought the group up to date with the changed days
   * @param definition a digest of the members, users and k that all of its rows were written with; 0 if they are mixed
   */
  public record Place(long stamp, long definition) {}

  private final StateTable state;
  private final byte[] prefix;

  public GroupPlaces(StateTable state, TableSettings tables) {
    this.state = state;
    prefix = Bytes.toBytes("p" + tables.aggregates().getNameAsString() + "/");
  }

  public Map<Md5, Place> load() throws IOException {
    Map<Md5, Place> places = new HashMap<>();
    try (Table table = state.table(); ResultScanner rows = table.getScanner(new Scan().setStartStopRowForPrefixScan(prefix))) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        places.put(Md5.read(row.getRow(), prefix.length), new Place(row.rawCells()[0].getTimestamp(), Bytes.toLong(row.value())));
      }
    }
    return places;
  }

  public void save(Map<Md5, Place> places) throws IOException {
    try (Table table = state.table()) {
      table.put(places.entrySet().stream().map(place -> new Put(row(place.getKey()), place.getValue().stamp)
          .addColumn(StateTable.FAMILY, StateTable.FAMILY, Bytes.toBytes(place.getValue().definition))).toList());
    }
  }

  /** Forgets groups whose rows are gone. The run with that stamp may still give them a new place. */
  public void forget(Collection<Md5> groups, long stamp) throws IOException {
    try (Table table = state.table()) {
      table.delete(groups.stream().map(group -> new Delete(row(group), stamp - 1)).collect(Collectors.toCollection(ArrayList::new)));
    }
  }

  private byte[] row(Md5 group) {
    return group.writeTo(ByteBuffer.allocate(prefix.length + Md5.BYTES).put(prefix)).array();
  }
}
