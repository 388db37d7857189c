package io.meterflow.recordfinder.match;

import io.meterflow.recordfinder.avro.Cursor;
import io.meterflow.recordfinder.avro.PlainValues;
import io.meterflow.recordfinder.avro.Skipper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;

/** Builds the walk through a schema that looks at the targets' values and skips all others. */
final class Probes {
  /** Moves over one value, and returns the bits found so far with those that it sets. */
  @FunctionalInterface
  interface Probe {
    long read(Cursor in, long found);
  }

  private Probes() {}

  static Probe of(Schema schema, List<Target> targets) {
    if (targets.isEmpty()) {
      return skipping(List.of(schema));
    }
    return switch (schema.getType()) {
      case RECORD -> record(schema, targets);
      case MAP -> map(schema.getValueType(), targets);
      case ARRAY -> repeated(of(schema.getElementType(), targets));
      case UNION -> {
        Probe[] branches =
            schema.getTypes().stream().map(branch -> of(branch, targets)).toArray(Probe[]::new);
        yield (in, found) -> branches[in.choice(branches.length)].read(in, found);
      }
      default -> {
        Target[] arrived =
            targets.stream().filter(target -> target.route().hasArrived()).toArray(Target[]::new);
        yield schema.getType() == Schema.Type.STRING ? text(arrived) : scalar(schema, arrived);
      }
    };
  }

  private static Probe skipping(List<Schema> schemas) {
    Skipper skipper = Skipper.of(schemas);
    return (in, found) -> {
      in.skip(skipper);
      return found;
    };
  }

  private static Probe record(Schema record, List<Target> targets) {
    List<Probe> probes = new ArrayList<>();
    List<Schema> unwanted = new ArrayList<>();
    for (Schema.Field field : record.getFields()) {
      List<Target> inside =
          targets.stream()
              .filter(target -> target.route().enters(record, field))
              .map(Target::rest)
              .toList();
      if (inside.isEmpty()) {
        unwanted.add(field.schema());
      } else {
        probes.add(skipping(unwanted));
        unwanted.clear();
        probes.add(of(field.schema(), inside));
      }
    }
    probes.add(skipping(unwanted));
    if (targets.stream().anyMatch(Target::namesStep)) {
      probes.add((in, found) -> Target.afterStep(found));
    }
    Probe[] inTurn = probes.toArray(Probe[]::new);
    return (in, found) -> {
      long bits = found;
      for (Probe probe : inTurn) {
        bits = probe.read(in, bits);
      }
      return bits;
    };
  }

  private static Probe map(Schema value, List<Target> targets) {
    Map<String, List<Target>> byKey = new HashMap<>();
    for (Target target : targets) {
      if (!target.route().hasArrived()) {
        byKey
            .computeIfAbsent(target.route().names().get(0), key -> new ArrayList<>())
            .add(target.rest());
      }
    }
    Map<String, Probe> probes = new HashMap<>();
    byKey.forEach((key, inside) -> probes.put(key, of(value, inside)));
    Probe other = skipping(List.of(value));
    Probe entries = repeated((in, found) -> probes.getOrDefault(in.text(), other).read(in, found));
    return targets.stream().anyMatch(Target::namesStep)
        ? (in, found) -> Target.afterStep(entries.read(in, found))
        : entries;
  }

  private static Probe repeated(Probe item) {
    return (in, found) -> {
      long bits = found;
      for (int left = in.items(); left > 0; left = left > 1 ? left - 1 : in.items()) {
        bits = item.read(in, bits);
      }
      return bits;
    };
  }

  private static Probe text(Target[] targets) {
    return (in, found) -> {
      int length = in.length();
      int from = in.take(length);
      long bits = found;
      for (Target target : targets) {
        if ((bits & target.bit()) == 0
            && target.test().acceptsText(in.bytes(), from, from + length)) {
          bits |= target.bit();
        }
      }
      return bits;
    };
  }

  private static Probe scalar(Schema schema, Target[] targets) {
    return (in, found) -> {
      Object value = PlainValues.read(schema, in);
      long bits = found;
      for (Target target : targets) {
        if ((bits & target.bit()) == 0 && target.test().accepts(value)) {
          bits |= target.bit();
        }
      }
      return bits;
    };
  }
}
