package io.meterflow.engine.history;

import io.meterflow.engine.SeriesCodec;
import io.meterflow.meters.Series;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The values that one delivery gave for one channel and day. A cell of the store is a list of
 * layers. None is ever overwritten, so the store can be read as it was at any commit.
 */
public final class Layer {
  private static final long NEVER = 0;

  private final Origin origin;
  private final long storedAt;
  private final long withdrawnAt;
  private final byte[] packed;
  private final SeriesCodec.Head head;

  private Layer(Origin origin, long storedAt, long withdrawnAt, byte[] packed) {
    this.origin = origin;
    this.storedAt = storedAt;
    this.withdrawnAt = withdrawnAt;
    this.packed = packed;
    head = SeriesCodec.head(packed);
  }

  /** The stamp is that of its commit, and the values are packed by {@link SeriesCodec}. */
  public static Layer of(Origin origin, long storedAt, byte[] packed) {
    return new Layer(origin, storedAt, NEVER, packed);
  }

  public Origin origin() {
    return origin;
  }

  public long storedAt() {
    return storedAt;
  }

  public SeriesCodec.Head head() {
    return head;
  }

  public Series values() {
    return SeriesCodec.unpack(packed);
  }

  void addValuesTo(Series series) {
    SeriesCodec.unpackInto(series, packed);
  }

  int bytes() {
    return packed.length;
  }

  boolean hasValuesOf(Layer other) {
    return Arrays.equals(packed, other.packed);
  }

  public boolean countsIn(Snapshot snapshot) {
    return snapshot.sees(storedAt) && (withdrawnAt == NEVER || !snapshot.sees(withdrawnAt));
  }

  Layer withdrawn(long stamp) {
    return new Layer(origin, storedAt, stamp, packed);
  }

  Layer holding(Series values) {
    return new Layer(origin, storedAt, withdrawnAt, SeriesCodec.pack(values));
  }

  public static byte[] packCell(List<Layer> layers) {
    Packer out = new Packer();
    for (Layer layer : layers) {
      out.count(layer.origin.kind().ordinal())
          .count(layer.storedAt)
          .signed(layer.storedAt - layer.origin.time())
          .count(layer.withdrawnAt)
          .bytes(layer.packed);
    }
    return out.toByteArray();
  }

  public static List<Layer> unpackCell(Unpacker in) {
    List<Layer> layers = new ArrayList<>(2);
    while (in.hasMore()) {
      Origin.Kind kind = Origin.Kind.values()[in.smallCount()];
      long storedAt = in.count();
      layers.add(
          new Layer(new Origin(kind, storedAt - in.signed()), storedAt, in.count(), in.bytes()));
    }
    return layers;
  }
}
