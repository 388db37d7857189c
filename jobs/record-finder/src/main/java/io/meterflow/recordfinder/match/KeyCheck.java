package io.meterflow.recordfinder.match;

import static java.util.stream.Collectors.joining;

import io.meterflow.recordfinder.avro.PlainValues;
import io.meterflow.recordfinder.spec.Condition;
import io.meterflow.recordfinder.spec.Key;
import io.meterflow.recordfinder.spec.SearchSpec;
import io.meterflow.recordfinder.spec.ValueTest;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Nearest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;

/** Refuses a spec that could only ever find nothing, because of a key or a type. */
public final class KeyCheck {
  private static final int MAX_KEYS_COMPARED = 5000;

  private final List<Schema> schemas;

  public KeyCheck(List<Schema> schemas) {
    this.schemas = schemas;
  }

  public void check(SearchSpec spec, Scope scope) {
    spec.conditions().forEach(condition -> check(condition, scope));
    for (Condition condition : scope.required()) {
      if (ends(new Route(condition.key().names(), false)).isEmpty()) {
        throw new BadInputException(
            "The script needs job reports, but no schema has the key '" + condition.key() + "'.");
      }
    }
  }

  public void checkField(Key field) {
    if (ends(new Route(field.names(), false)).isEmpty()) {
      throw unknown("field", field, keys());
    }
  }

  private void check(Condition condition, Scope scope) {
    List<Schema> ends =
        scope.targets(condition, 1).stream()
            .flatMap(target -> ends(target.route()).stream())
            .toList();
    if (ends.isEmpty()) {
      List<String> known = keys();
      if (scope == Scope.CMSRUN_OUTPUTS && condition.key().names().size() == 1) {
        known.removeIf(key -> !key.startsWith("steps.output."));
        throw unknown("cmsRun output", condition.key(), known);
      }
      known.addAll(known.contains("LFNArray") ? List.of("lfn") : List.of());
      known.add("timerange");
      throw unknown("key", condition.key(), known);
    }
    if (ends.stream().noneMatch(end -> suits(condition.test(), end))) {
      throw new BadInputException(
          ("The condition on '%s' can match nothing, because its values are of type %s. Put text"
                  + " in quotes, numbers without, and name a nested field with dots.")
              .formatted(
                  condition.key(),
                  ends.stream()
                      .map(end -> end.getType().getName())
                      .distinct()
                      .collect(joining(" or "))));
    }
  }

  private static boolean suits(ValueTest test, Schema end) {
    return switch (end.getType()) {
      case NULL -> test.acceptsNull();
      case BOOLEAN -> test.suitsBooleans();
      case RECORD, MAP -> false;
      default -> PlainValues.isNumber(end) ? test.suitsNumbers() : test.suitsText();
    };
  }

  private List<Schema> ends(Route route) {
    return schemas.stream().flatMap(schema -> route.ends(schema).stream()).toList();
  }

  private static BadInputException unknown(String kind, Key key, List<String> known) {
    return new BadInputException(
        "No schema has the "
            + kind
            + " "
            + BadInputException.quote(key.toString())
            + "."
            + Nearest.suggest(key.toString(), known));
  }

  /** The keys, shallowest first. A recursive schema has no last one. */
  private List<String> keys() {
    Set<String> keys = new LinkedHashSet<>();
    Deque<Map.Entry<String, Schema>> open = new ArrayDeque<>();
    schemas.stream()
        .flatMap(Route::alternatives)
        .filter(type -> type.getType() == Schema.Type.RECORD)
        .forEach(schema -> open.add(Map.entry("", schema)));
    for (int opened = 0; !open.isEmpty() && opened < MAX_KEYS_COMPARED; opened++) {
      Map.Entry<String, Schema> record = open.remove();
      for (Schema.Field field : record.getValue().getFields()) {
        String key = record.getKey() + field.name();
        if (keys.size() < MAX_KEYS_COMPARED && key.length() < 200) {
          keys.add(key);
          Route.alternatives(field.schema())
              .filter(type -> type.getType() == Schema.Type.RECORD)
              .forEach(type -> open.add(Map.entry(key + ".", type)));
        }
      }
    }
    return new ArrayList<>(keys);
  }
}
