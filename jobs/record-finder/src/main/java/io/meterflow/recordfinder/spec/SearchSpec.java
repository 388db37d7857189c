package io.meterflow.recordfinder.spec;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Nearest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A parsed spec. Its tests remember values, so each thread parses its own. */
public record SearchSpec(
    List<Condition> conditions,
    boolean anyIsEnough,
    Optional<Days> days,
    List<Key> fields,
    Optional<String> output,
    boolean verbose) {
  public static final int MAX_BYTES = 1 << 20;
  private static final int MAX_CONDITIONS = 30;

  private static final int MAX_DEPTH = 20;
  private static final int MAX_FIELDS = 1000;
  private static final String TIMERANGE = "timerange";
  private static final List<String> PARTS =
      List.of("spec", "fields", "match", "output", "verbose", "options");

  public static SearchSpec parse(byte[] json) {
    JsonNode root = tree(json);
    JsonNode spec = root.path("spec");
    boolean noConditions =
        root.isObject()
            && isAbsent(spec)
            && PARTS.stream().filter(root::has).count() == root.size();
    if (!spec.isObject() && !noConditions) {
      throw new BadInputException(
          "The spec needs its conditions in an object named \"spec\", as in {\"spec\": {\"task\":"
              + " \"/Run2016\", \"timerange\": [20161130, 20161202]}}.");
    }
    root.fieldNames().forEachRemaining(SearchSpec::requireKnown);
    JsonNode range = spec.path(TIMERANGE);
    boolean allDays = isAbsent(range) || (range.isArray() && range.isEmpty());
    return new SearchSpec(
        conditions(spec),
        anyIsEnough(root.path("match")),
        allDays ? Optional.empty() : Optional.of(Days.parse(range)),
        fields(root.path("fields")),
        isAbsent(root.path("output"))
            ? Optional.empty()
            : Optional.of(text(root.get("output"), "\"output\" must be a file's name"))
                .filter(name -> !name.isEmpty()),
        root.path("verbose").asBoolean());
  }

  private static JsonNode tree(byte[] json) {
    if (json.length > MAX_BYTES) {
      throw new BadInputException("The spec is larger than the limit of 1 MiB.");
    }
    try {
      Json.requireShallow(json, MAX_DEPTH);
      return Json.MAPPER
          .reader()
          .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .readTree(json);
    } catch (JsonProcessingException invalid) {
      throw new BadInputException("The spec is not valid JSON: " + Json.explain(invalid), invalid);
    } catch (IOException | NumberFormatException | ArithmeticException invalid) {
      throw new BadInputException("The spec is not valid JSON: " + invalid.getMessage(), invalid);
    }
  }

  private static void requireKnown(String part) {
    if (!PARTS.contains(part)) {
      throw new BadInputException(
          "The spec has the unknown part "
              + BadInputException.quote(part)
              + "."
              + (part.equals(TIMERANGE)
                  ? " Put it inside \"spec\"."
                  : Nearest.suggest(part, PARTS)));
    }
  }

  private static List<Condition> conditions(JsonNode spec) {
    if (spec.size() - (spec.has(TIMERANGE) ? 1 : 0) > MAX_CONDITIONS) {
      throw new BadInputException(
          "The spec has more than the limit of " + MAX_CONDITIONS + " conditions.");
    }
    List<Condition> conditions = new ArrayList<>();
    PatternCompiler.requireRoom(spec);
    for (Iterator<String> names = spec.fieldNames(); names.hasNext(); ) {
      String name = names.next();
      if (!name.equals(TIMERANGE)) {
        Key key = Key.parse(name);
        try {
          conditions.add(new Condition(key, new ValueTest(spec.get(name))));
        } catch (BadInputException wrong) {
          throw new BadInputException(
              "The condition on " + BadInputException.quote(name) + " " + wrong.getMessage(),
              wrong);
        }
      }
    }
    return conditions;
  }

  private static boolean anyIsEnough(JsonNode match) {
    String rule = isAbsent(match) ? "all" : match.asText().toLowerCase(Locale.ROOT);
    if (!rule.equals("all") && !rule.equals("any")) {
      throw wrong("\"match\" must be \"all\" or \"any\"", match);
    }
    return rule.equals("any");
  }

  private static List<Key> fields(JsonNode fields) {
    String rule = "\"fields\" must be a list of at most " + MAX_FIELDS + " names";
    if (!isAbsent(fields) && (!fields.isArray() || fields.size() > MAX_FIELDS)) {
      throw wrong(rule, fields);
    }
    List<Key> keys = new ArrayList<>();
    fields.forEach(field -> keys.add(Key.parse(text(field, rule))));
    return keys;
  }

  private static String text(JsonNode value, String rule) {
    if (!value.isTextual()) {
      throw wrong(rule, value);
    }
    return value.textValue();
  }

  private static boolean isAbsent(JsonNode value) {
    return value.isMissingNode() || value.isNull();
  }

  private static BadInputException wrong(String rule, JsonNode value) {
    return new BadInputException(
        "The spec's " + rule + ", not " + BadInputException.quote(value.toString()) + ".");
  }
}
