package io.meterflow.runtime.settings;

import static java.util.stream.Collectors.joining;

import io.meterflow.runtime.BadInputException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.function.Function;

/** Parsers for the values of settings. Each failure says what would have been right. */
public final class Parsers {
  private Parsers() {}

  public static Function<String, Integer> wholeNumber(int least, int most) {
    String expected = "a whole number from " + least + " to " + most;
    return text ->
        (int)
            (double)
                number(
                        value -> value == Math.rint(value) && value >= least && value <= most,
                        expected)
                    .apply(text);
  }

  /** A finite decimal number that passes a test. */
  public static Function<String, Double> number(DoublePredicate allowed, String expected) {
    return text -> {
      double value;
      try {
        value = new BigDecimal(text).doubleValue();
      } catch (NumberFormatException notNumber) {
        value = Double.NaN;
      }
      if (!Double.isFinite(value) || !allowed.test(value)) {
        throw new IllegalArgumentException("give " + expected);
      }
      return value;
    };
  }

  /** One of an enum's constants, in any letter case and with hyphens for underscores. */
  public static <E extends Enum<E>> Function<String, E> choice(Class<E> type) {
    List<E> choices = List.of(type.getEnumConstants());
    return text ->
        choices.stream()
            .filter(choice -> spelling(choice).equalsIgnoreCase(text))
            .findAny()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "give "
                            + choices.stream().map(Parsers::spelling).collect(joining(" or "))));
  }

  /** A day that stands alone, as an option or a workflow's parameter. */
  public static LocalDate day(String text) {
    try {
      return LocalDate.parse(text);
    } catch (DateTimeParseException invalid) {
      throw new BadInputException(
          BadInputException.quote(text) + " is not a day. Write it as 2017-03-26.", invalid);
    }
  }

  public static boolean yesOrNo(String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException("give true or false");
    }
    return Boolean.parseBoolean(text);
  }

  public static String spelling(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException unknown) {
      throw new IllegalArgumentException(
          "give an encoding such as UTF-8, windows-1252 or UTF-16LE", unknown);
    }
  }
}
