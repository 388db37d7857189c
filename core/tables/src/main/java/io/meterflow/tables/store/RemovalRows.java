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
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.filter.MultipleColumnPrefixFilter;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * The store's record of erasures, and of how far its values have expired. No key, order or
 * timestamp tells which hash came with which nameless parts.
 */
public record RemovalRows(Tables tables) {
  private static final byte[] ROWS = Bytes.toBytes("e");
  private static final byte ERASED = 'h';
  private static final byte PARTS = 'p';
  private static final byte EXPIRY = 't';

  /** That of every cell of an erasure. None of them is ever changed or deleted. */
  private static final long TIMESTAMP = 1;

  /** One erasure, as far as it bears on one store. Only its journal holds it in one piece. */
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
            .ifPresent(packed -> erased.add(Removals.Erased.unpack(new Unpacker(packed))));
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

  /** The ids of the erasures whose nameless parts a store has. */
  public static Set<String> ids(Store store) throws IOException {
    Set<String> ids = new HashSet<>();
    store.forEachRow(
        RowRanges.startingWith(ROWS)
            .setFilter(new FilterList(Blobs.only(PARTS), new KeyOnlyFilter())),
        row -> ids.add(Bytes.toString(row.getRow(), ROWS.length)));
    return ids;
  }

  /** It can be repeated. The parts go last, so a store that has them has the hashes too. */
  public static void save(Store store, Erasure erasure) throws IOException {
    store.put(erasure.erased.stream().map(RemovalRows::put).toList());
    store.put(
        List.of(
            Blobs.add(
                new Put(Bytes.add(ROWS, Bytes.toBytes(erasure.id)), TIMESTAMP),
                PARTS,
                new Packer().list(erasure.parts, NamelessPart::pack).toByteArray())));
  }

  private static Put put(Removals.Erased erased) {
    Packer out = new Packer();
    erased.pack(out);
    byte[] packed = out.toByteArray();
    return Blobs.add(new Put(Bytes.add(ROWS, DigestUtils.md5(packed)), TIMESTAMP), ERASED, packed);
  }

  public static void saveExpiry(Store store, long before, long stamp) throws IOException {
    store.put(List.of(Blobs.add(new Put(ROWS, stamp), EXPIRY, Bytes.toBytes(before))));
  }
}
