package io.meterflow.recordfinder.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.meterflow.runtime.BadInputException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a condition accepts: any of some patterns, numbers, ranges, booleans or null. */
public final class ValueTest {
  private final TextPatterns patterns;
  private final BigDecimal[] numbers;
  private final double[] doubles;
  private final double[] floats;
  private final List<Range> ranges = new ArrayList<>();
  private final Set<Boolean> booleans = new HashSet<>();
  private boolean acceptsNull;

  /** A complaint is the rest of a sentence that starts with the condition. */
  ValueTest(JsonNode wanted) {
    if (wanted.isArray() && wanted.isEmpty()) {
      throw new BadInputException("is an empty list, which nothing can match.");
    }
    List<TextPattern> texts = new ArrayList<>();
    List<BigDecimal> exact = new ArrayList<>();
    Iterable<JsonNode> choices = wanted.isArray() ? wanted : List.of(wanted);
    for (JsonNode choice : choices) {
      switch (choice.getNodeType()) {
        case STRING -> texts.add(PatternCompiler.compile(choice.textValue()));
        case NUMBER -> exact.add(choice.decimalValue());
        case OBJECT -> ranges.add(new Range(choice));
        case BOOLEAN -> booleans.add(choice.booleanValue());
        case NULL -> acceptsNull = true;
        default -> throw new BadInputException("has a list inside a list. Make it one list.");
      }
    }
    patterns = new TextPatterns(texts);
    numbers = exact.stream().sorted().toArray(BigDecimal[]::new);
    doubles = Stream.of(numbers).mapToDouble(number -> number.doubleValue() + 0.0).toArray();
    floats = Stream.of(numbers).mapToDouble(number -> number.floatValue() + 0.0).toArray();
  }

  public static ValueTest pattern(String pattern) {
    return new ValueTest(Json.MAPPER.getNodeFactory().textNode(pattern));
  }

  public boolean acceptsNull() {
    return acceptsNull;
  }

  public boolean suitsText() {
    return !patterns.isEmpty() || ranges.stream().anyMatch(Range::isOfText);
  }

  public boolean suitsNumbers() {
    return !patterns.isEmpty()
        || numbers.length > 0
        || ranges.stream().anyMatch(range -> !range.isOfText());
  }

  public boolean suitsBooleans() {
    return !patterns.isEmpty() || !booleans.isEmpty();
  }

  /** Tries text in UTF-8. */
  public boolean acceptsText(byte[] bytes, int from, int to) {
    for (Range range : ranges) {
      if (range.containsText(bytes, from, to)) {
        return true;
      }
    }
    return patterns.match(bytes, from, to);
  }

  /** Tries a string, number, boolean or null. Patterns see it as the results would show it. */
  public boolean accepts(@Nullable Object value) {
    if (value == null) {
      return acceptsNull;
    }
    if (value instanceof Number number ? acceptsNumber(number) : booleans.contains(value)) {
      return true;
    }
    if (value instanceof String text) {
      byte[] bytes = text.getBytes(UTF_8);
      return acceptsText(bytes, 0, bytes.length);
    }
    if (patterns.isEmpty()) {
      return false;
    }
    byte[] shown = value.toString().getBytes(UTF_8);
    return patterns.match(shown, 0, shown.length);
  }

  private boolean acceptsNumber(Number number) {
    for (Range range : ranges) {
      if (range.contains(number)) {
        return true;
      }
    }
    // Adding zero turns -0.0 into 0.0.
    return Range.isInexact(number)
        ? Arrays.binarySearch(
                number instanceof Float ? floats : doubles, number.doubleValue() + 0.0)
            >= 0
        : Arrays.binarySearch(numbers, Range.exact(number)) >= 0;
  }
}
