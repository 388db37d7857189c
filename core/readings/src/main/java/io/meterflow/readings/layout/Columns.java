package io.meterflow.readings.layout;

import static java.util.stream.Collectors.joining;

import io.meterflow.readings.Role;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The fields that hold each role, counted from 0. A role that a file lacks has none.
 *
 * @param header the names of the columns, or nothing if the file has no header
 * @param width how many fields a line may fill
 */
public record Columns(Map<Role, List<Integer>> fields, List<String> header, int width) {

  public List<Integer> of(Role role) {
    return fields.getOrDefault(role, List.of());
  }

  public boolean has(Role role) {
    return !of(role).isEmpty();
  }

  /** The last field that a reading needs. */
  int lastNeeded() {
    return fields.values().stream().flatMap(List::stream).max(Comparator.naturalOrder()).orElse(0);
  }

  /** A role's text in a line's fields; empty if the line is too short. */
  String text(Role role, List<String> line) {
    return of(role).stream()
        .map(field -> field < line.size() ? line.get(field) : "")
        .collect(joining(" "));
  }

  void pack(Packer out) {
    for (Role role : Role.values()) {
      out.list(of(role), (field, packer) -> packer.count(field));
    }
    out.list(header, (name, packer) -> packer.text(name)).count(width);
  }

  static Columns unpack(Unpacker in) {
    Map<Role, List<Integer>> fields = new EnumMap<>(Role.class);
    for (Role role : Role.values()) {
      fields.put(role, in.list(Unpacker::smallCount));
    }
    return new Columns(fields, in.list(Unpacker::text), in.smallCount());
  }
}
