package io.meterflow.pipeline.erasure;

import io.meterflow.engine.Packing;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Span;
import io.meterflow.meters.User;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Whose data an erasure takes.
 *
 * @param user the key of the user, or empty for the erasure of a meter
 * @param names that user's names
 */
public record Subject(String user, Set<String> names, List<Point> points) {
  /**
   * A supply point, and what goes of it.
   *
   * @param placeholder what stands for it in its groups if all of it goes; else empty
   * @param times those of the values that go, by serial
   */
  public record Point(String name, String placeholder, DaySet days, Map<String, List<Span>> times) {
    boolean isWhole() {
      return !placeholder.isEmpty();
    }

    /** Whether nothing is left of one of its meters. */
    boolean takesAllOf(String serial) {
      return isWhole() && (serial.equals(name) || List.of(Span.ALWAYS).equals(times.get(serial)));
    }

    boolean takes(String serial, long time) {
      return times.getOrDefault(serial, List.of()).stream().anyMatch(span -> span.contains(time));
    }

    /** Whether a row about a serial and some days goes. */
    boolean takes(String serial, DayRange of) {
      return (serial.equals(name) || times.containsKey(serial))
          && !days.and(DaySet.of(of)).isEmpty();
    }

    private void pack(Packer out) {
      Packing.pack(days, out.text(name).text(placeholder))
          .list(
              times.entrySet(),
              (meter, packer) ->
                  packer
                      .text(meter.getKey())
                      .list(
                          meter.getValue(),
                          (span, same) -> same.signed(span.start()).signed(span.end())));
    }

    private static Point unpack(Unpacker in) {
      return new Point(
          in.text(),
          in.text(),
          Packing.days(in),
          in
              .list(
                  meter ->
                      Map.entry(in.text(), in.list(span -> new Span(in.signed(), in.signed()))))
              .stream()
              .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }
  }

  boolean is(User other) {
    return !user.isEmpty() && user.equals(other.key());
  }

  /** Whether a row goes that names a serial and a user on some days. */
  boolean takes(String serial, String userKey, DayRange days) {
    return (!user.isEmpty() && user.equals(userKey))
        || points.stream().anyMatch(point -> point.takes(serial, days));
  }

  Map<String, List<Span>> times() {
    Map<String, List<Span>> all = new HashMap<>();
    points.forEach(
        point ->
            point.times.forEach(
                (serial, spans) ->
                    all.computeIfAbsent(serial, any -> new ArrayList<>()).addAll(spans)));
    return all;
  }

  Map<String, String> placeholders() {
    return points.stream()
        .filter(Point::isWhole)
        .collect(Collectors.toMap(Point::name, Point::placeholder));
  }

  /** The words that must be found nowhere afterwards. */
  Set<String> secrets() {
    Stream<String> serials =
        points.stream().flatMap(point -> point.times.keySet().stream().filter(point::takesAllOf));
    return Stream.of(serials, names.stream(), Stream.of(user))
        .flatMap(words -> words)
        .filter(word -> !word.isBlank())
        .collect(Collectors.toSet());
  }

  /** Those, and the serials of which only some days go. */
  Set<String> words() {
    Set<String> all = new HashSet<>(secrets());
    all.addAll(times().keySet());
    return all;
  }

  void pack(Packer out) {
    out.text(user).list(names, (name, packer) -> packer.text(name)).list(points, Point::pack);
  }

  static Subject unpack(Unpacker in) {
    return new Subject(in.text(), Set.copyOf(in.list(Unpacker::text)), in.list(Point::unpack));
  }
}
