package io.meterflow.tables.store;

import io.meterflow.engine.history.Removals;
import io.meterflow.engine.plan.NamelessPart;
import io.meterflow.meters.Span;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.filter.MultipleColumnPrefixFilter;
import org.apache.hadoop.hbase.util.Bytes;

/** The store's record of erasures, and of how far its values have expired. */
public record RemovalRows(Tables tables) {
  private static final byte[] ROWS = Bytes.toBytes("e");
  private static final byte ERASED = 'h';
  private static final byte PARTS = 'p';
  private static final byte EXPIRY = 't';

  /** One erasure, as far as it bears on one store. */
  public record Erasure(String id, List<Removals.Erased> erased, List<NamelessPart> parts) {
    public void pack(Packer out) {
      out.text(id).list(erased, Removals.Erased::pack).list(parts, NamelessPart::pack);
    }

    public static Erasure unpack(Unpacker in) {
      return new Erasure(
          in.text(), in.list(Removals.Erased::unpack), in.list(NamelessPart::unpack));
    }
  }

  /** Receives nameless parts. */
  @FunctionalInterface
  public interface Visitor {
    void visit(NamelessPart part) throws IOException, InterruptedException;
  }

  private ResultScanner scan(byte... names) throws IOException {
    byte[][] prefixes =
        IntStream.range(0, names.length)
            .mapToObj(at -> new byte[] {names[at]})
            .toArray(byte[][]::new);
    return tables.scan(
        tables.settings().store(),
        RowRanges.startingWith(ROWS).setFilter(new MultipleColumnPrefixFilter(prefixes)));
  }

  /** The store must exist. */
  public Removals load() throws IOException {
    List<Removals.Erased> erased = new ArrayList<>();
    long expiredBefore = Span.ALWAYS.start();
    try (ResultScanner rows = scan(ERASED, EXPIRY)) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        Blobs.read(row, ERASED)
            .ifPresent(packed -> erased.addAll(new Unpacker(packed).list(Removals.Erased::unpack)));
        expiredBefore = Blobs.read(row, EXPIRY).map(Bytes::toLong).orElse(expiredBefore);
      }
    }
    return new Removals(erased, expiredBefore);
  }

  public void forEachPart(Visitor visitor) throws IOException, InterruptedException {
    try (ResultScanner rows = scan(PARTS)) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        for (NamelessPart part :
            new Unpacker(Blobs.read(row, PARTS).orElseThrow()).list(NamelessPart::unpack)) {
          visitor.visit(part);
        }
      }
    }
  }

  /** The ids of the erasures that a store has. */
  public static Set<String> ids(Store store) throws IOException {
    Set<String> ids = new HashSet<>();
    store.forEachRow(
        RowRanges.startingWith(ROWS).setFilter(Blobs.only(ERASED)),
        row -> ids.add(Bytes.toString(row.getRow(), ROWS.length)));
    return ids;
  }

  public static void save(Store store, Erasure erasure) throws IOException {
    Put put = new Put(Bytes.add(ROWS, Bytes.toBytes(erasure.id)));
    Blobs.add(put, ERASED, new Packer().list(erasure.erased, Removals.Erased::pack).toByteArray());
    store.put(
        List.of(
            Blobs.add(
                put, PARTS, new Packer().list(erasure.parts, NamelessPart::pack).toByteArray())));
  }

  public static void saveExpiry(Store store, long before, long stamp) throws IOException {
    store.put(List.of(Blobs.add(new Put(ROWS, stamp), EXPIRY, Bytes.toBytes(before))));
  }
}
