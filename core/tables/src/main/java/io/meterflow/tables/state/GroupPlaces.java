package io.meterflow.tables.state;

import io.meterflow.meters.DayRange;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.Md5;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableSettings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * How far each group's rows in one aggregate table are up to date. Runs with other groups or tables
 * have places of their own.
 */
public final class GroupPlaces {
  /**
   * One group's place.
   *
   * @param stamp the last run that brought the group up to date with the changed days
   * @param definition a digest of the members, users and k that all of its rows were written with;
   *     0 if they are mixed
   * @param unwritten the days with readings that no run has covered since the group was new
   */
  public record Place(
      long stamp, long definition, String name, String zone, List<DayRange> unwritten) {}

  private static final String ROWS = "p";

  private final StateTable state;
  private final byte[] prefix;

  public GroupPlaces(StateTable state, TableSettings tables) {
    this.state = state;
    prefix = Bytes.toBytes(ROWS + tables.aggregates().getNameAsString() + "/");
  }

  public Map<Md5, Place> load() throws IOException {
    Map<Md5, Place> places = new HashMap<>();
    try (Table table = state.table();
        ResultScanner rows = table.getScanner(RowRanges.startingWith(prefix))) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        places.put(Md5.read(row.getRow(), prefix.length), decode(row));
      }
    }
    return places;
  }

  /** The places of those of some groups that have one. */
  public List<Place> of(List<Md5> groups) throws IOException {
    try (Table table = state.table()) {
      return Stream.of(table.get(groups.stream().map(group -> new Get(row(group))).toList()))
          .filter(row -> !row.isEmpty())
          .map(GroupPlaces::decode)
          .toList();
    }
  }

  private static Place decode(Result row) {
    Unpacker in = new Unpacker(row.value());
    return new Place(
        row.rawCells()[0].getTimestamp(),
        in.bits(),
        in.text(),
        in.text(),
        in.hasMore() ? PackedDays.unpack(in) : List.of());
  }

  private static byte[] encode(Place place) {
    return PackedDays.pack(
            place.unwritten, new Packer().bits(place.definition).text(place.name).text(place.zone))
        .toByteArray();
  }

  boolean any() throws IOException {
    try (Table table = state.table();
        ResultScanner rows = table.getScanner(RowRanges.startingWith(prefix).setOneRowLimit())) {
      return rows.next() != null;
    }
  }

  boolean anyInOtherTables() throws IOException {
    try (Table table = state.table();
        ResultScanner rows = table.getScanner(RowRanges.startingWith(Bytes.toBytes(ROWS)))) {
      return StreamSupport.stream(rows.spliterator(), false)
          .anyMatch(row -> !Bytes.startsWith(row.getRow(), prefix));
    }
  }

  public void save(Map<Md5, Place> places) throws IOException {
    try (Table table = state.table()) {
      table.put(
          places.entrySet().stream()
              .map(
                  place ->
                      new Put(row(place.getKey()), place.getValue().stamp)
                          .addColumn(
                              StateTable.FAMILY, StateTable.FAMILY, encode(place.getValue())))
              .toList());
    }
  }

  /**
   * Forgets groups whose rows are gone. The run with that stamp may still give them a new place.
   */
  public void forget(Collection<Md5> groups, long stamp) throws IOException {
    try (Table table = state.table()) {
      table.delete(
          new ArrayList<>(
              groups.stream().map(group -> new Delete(row(group), stamp - 1)).toList()));
    }
  }

  private byte[] row(Md5 group) {
    return group.writeTo(ByteBuffer.allocate(prefix.length + Md5.BYTES).put(prefix)).array();
  }
}
