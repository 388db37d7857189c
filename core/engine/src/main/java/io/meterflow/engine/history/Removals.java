package io.meterflow.engine.history;

import io.meterflow.engine.Md5;
import io.meterflow.engine.Packing;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * What has been erased from a store, or has expired, and must not come back. It knows meters only
 * by a keyed hash.
 */
public final class Removals {
  private static final String HASH = "HmacSHA256";

  /**
   * What one erasure took of a meter or a supply point.
   *
   * @param times those at which it takes no values
   * @param days the local days on which it has no totals of its own, whatever its values say
   */
  public record Erased(Md5 key, Md5 hash, List<Span> times, DaySet days) {
    public static Erased of(Md5 key, Md5 meter, List<Span> times, DaySet days) {
      return new Erased(key, hashOf(macOf(key), meter), times, days);
    }

    public void pack(Packer out) {
      Packing.pack(
          days,
          hash.pack(key.pack(out))
              .list(times, (span, packer) -> packer.signed(span.start()).signed(span.end())));
    }

    public static Erased unpack(Unpacker in) {
      return new Erased(
          Md5.unpack(in),
          Md5.unpack(in),
          in.list(span -> new Span(in.signed(), in.signed())),
          Packing.days(in));
    }
  }

  private final Map<Md5, Mac> keys = new HashMap<>();
  private final Map<Md5, List<Erased>> byHash = new HashMap<>();
  private final long expiredBefore;

  /** Values before that instant have expired. */
  public Removals(List<Erased> erased, long expiredBefore) {
    this.expiredBefore = expiredBefore;
    for (Erased each : erased) {
      keys.computeIfAbsent(each.key, Removals::macOf);
      byHash.computeIfAbsent(each.hash, any -> new ArrayList<>(1)).add(each);
    }
  }

  public static Removals none() {
    return new Removals(List.of(), Span.ALWAYS.start());
  }

  private static Mac macOf(Md5 key) {
    try {
      Mac mac = Mac.getInstance(HASH);
      mac.init(new SecretKeySpec(key.toBytes(), HASH));
      return mac;
    } catch (GeneralSecurityException absent) {
      throw new IllegalStateException(absent);
    }
  }

  private static Md5 hashOf(Mac key, Md5 meter) {
    return Md5.read(key.doFinal(meter.toBytes()), 0);
  }

  /** One key serves all erasures, so that a meter is hashed once. */
  public Optional<Md5> key() {
    return keys.keySet().stream().findAny();
  }

  public List<Erased> of(Md5 meter) {
    return keys.isEmpty()
        ? List.of()
        : keys.values().stream()
            .flatMap(key -> byHash.getOrDefault(hashOf(key, meter), List.of()).stream())
            .toList();
  }

  public long expiredBefore() {
    return expiredBefore;
  }

  /** Those of a meter's values that the store may take. */
  Series admitted(Md5 meter, Series values) {
    List<Erased> erased = of(meter);
    if (erased.isEmpty() && values.indexFrom(expiredBefore) == 0) {
      return values;
    }
    return values.select(
        at ->
            values.time(at) >= expiredBefore
                && erased.stream()
                    .flatMap(each -> each.times.stream())
                    .noneMatch(span -> span.contains(values.time(at))));
  }

  /** The days on which a point's totals have become a nameless part of its groups. */
  public DaySet erasedDays(Md5 point) {
    DaySet days = new DaySet();
    of(point).forEach(each -> days.addAll(each.days));
    return days;
  }
}
