package io.meterflow.readings.layout;

import io.meterflow.readings.value.StampParser;
import io.meterflow.readings.vocabulary.Phrase;
import io.meterflow.readings.vocabulary.Word;
import io.meterflow.runtime.BadInputException;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column, with what its name says and what its first cells hold. */
final class SampledColumn {
  private static final int CELLS_JUDGED = 9;
  private static final Pattern SPREADSHEET_DAY = Pattern.compile("[345]\\d{4}([.,]\\d+)?");
  private static final Pattern NUMERIC_CLOCK =
      Pattern.compile("([01]?\\d|2[0-4])\\.[0-5]\\d|([01]\\d|2[0-4])[0-5]\\d");

  final int field;
  final String name;
  final Phrase phrase;
  private final List<List<String>> sample;
  private final Optional<String> timeFormat;
  private @Nullable List<String> cells;
  private @Nullable Content content;

  /** The caption is the name with what the lines around the header add to it. */
  SampledColumn(
      int field,
      String name,
      String caption,
      List<List<String>> sample,
      Optional<String> timeFormat) {
    this.field = field;
    this.name = name;
    phrase = Phrase.of(caption);
    this.sample = sample;
    this.timeFormat = timeFormat;
  }

  /** Those that are not blank. */
  List<String> cells() {
    if (cells == null) {
      cells = sample.stream().map(this::in).filter(text -> !text.isEmpty()).toList();
    }
    return cells;
  }

  String in(List<String> line) {
    return field < line.size() ? line.get(field) : "";
  }

  boolean isConstant() {
    return cells().stream().distinct().limit(2).count() == 1;
  }

  /** Whether it holds 1, 2, 3 and so on, from any number. */
  boolean counts() {
    List<String> all = cells();
    return all.size() > 2
        && all.stream().allMatch(text -> text.matches("\\d{1,9}"))
        && IntStream.range(1, all.size())
            .allMatch(at -> Integer.parseInt(all.get(at)) == Integer.parseInt(all.get(at - 1)) + 1);
  }

  boolean mostly(Predicate<String> test) {
    List<String> judged = cells().subList(0, Math.min(CELLS_JUDGED, cells().size()));
    return 2 * judged.stream().filter(test).count() > judged.size();
  }

  boolean has(Word... any) {
    return phrase.has(any);
  }

  /** Whether its name says that it holds amounts. */
  boolean namesValues() {
    return phrase.unit().isPresent()
        || has(
            Word.REGISTER,
            Word.READING,
            Word.VALUE,
            Word.CONSUMPTION,
            Word.DIFFERENCE,
            Word.FORECAST,
            Word.IMPORT,
            Word.EXPORT,
            Word.GENERATION,
            Word.SUPPLIED,
            Word.NET);
  }

  boolean namesTime() {
    return has(Word.TIME)
        || (!namesValues()
            && has(Word.START, Word.END, Word.DAY, Word.MONTH, Word.HOUR, Word.INTERVAL, Word.UTC));
  }

  boolean holdsSpreadsheetDays() {
    return namesTime() && !namesValues() && mostly(SPREADSHEET_DAY.asMatchPredicate());
  }

  boolean holds(Content... any) {
    if (content == null) {
      content = findContent();
    }
    return List.of(any).contains(content);
  }

  private Content findContent() {
    List<String> judged =
        cells().stream().filter(text -> !CellText.isBlank(text)).limit(CELLS_JUDGED).toList();
    Map<Content, Integer> counts = new EnumMap<>(Content.class);
    judged.forEach(text -> counts.merge(contentOf(text), 1, Integer::sum));
    Content most =
        counts.keySet().stream().max(Comparator.comparing(counts::get)).orElse(Content.EMPTY);
    return most == Content.STAMP && areSpans(judged) ? Content.SPAN : most;
  }

  /** 00:00-01:00 could also be a time with an offset. That would not move on with the time. */
  private static boolean areSpans(List<String> stamps) {
    List<Spans> spans =
        stamps.stream().flatMap(text -> Spans.of(text).stream()).distinct().toList();
    return spans.stream().map(Spans::end).distinct().count() > 1
        && spans.stream()
                .filter(
                    one ->
                        spans.stream().anyMatch(other -> other.start().endsWith(" " + one.end())))
                .count()
            >= spans.size() - 1;
  }

  private Content contentOf(String text) {
    boolean number = Guesses.isNumber(text);
    if (!number || namesTime()) {
      StampParser.Kind kind =
          timeFormat
              .map(format -> StampParser.of(format).parse(text))
              .filter(given -> given != StampParser.Kind.UNREADABLE)
              .orElseGet(() -> StampParser.guess(text));
      if (kind != StampParser.Kind.UNREADABLE) {
        return kind == StampParser.Kind.DATE || kind == StampParser.Kind.MONTH
            ? Content.DATE
            : Content.STAMP;
      }
    }
    if (number && namesTime() && !namesValues()) {
      if (SPREADSHEET_DAY.matcher(text).matches()) {
        return cells().stream().allMatch(day -> day.matches("\\d+")) ? Content.DATE : Content.STAMP;
      }
      return NUMERIC_CLOCK.matcher(text).matches() && !has(Word.YEAR, Word.LENGTH)
          ? Content.CLOCK
          : Content.NUMBER;
    }
    if (number) {
      return Content.NUMBER;
    }
    if (Spans.isClock(text)) {
      return Content.CLOCK;
    }
    if (Spans.of("2000-01-01 " + text).isPresent() && (text.contains(":") || namesTime())) {
      return Content.CLOCK_SPAN;
    }
    return Spans.of(text).isPresent() ? Content.SPAN : Content.TEXT;
  }

  @Override
  public String toString() {
    return name.isEmpty() ? "#" + (field + 1) : BadInputException.quote(name);
  }
}
