package io.meterflow.readings.layout;

import io.meterflow.readings.Role;
import io.meterflow.readings.value.ZoneNames;
import io.meterflow.readings.vocabulary.Phrase;
import io.meterflow.readings.vocabulary.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the columns that say what a row's values are: their unit, channel, quality and the like.
 */
final class DescribingColumns {
  private static final Pattern CODE = Pattern.compile("\\d{1,3}");
  private static final int MOST_CODES = 8;

  private DescribingColumns() {}

  static void assign(Header header) {
    first(
        header,
        Role.UPDATED,
        column -> column.has(Word.UPDATED) && column.holds(Content.STAMP, Content.DATE));
    first(
        header,
        Role.ZONE,
        column ->
            column.has(Word.ZONE) && column.mostly(text -> ZoneNames.ANY.parse(text).isPresent()));
    first(
        header,
        Role.MULTIPLIER,
        column -> column.has(Word.MULTIPLIER) && column.holds(Content.NUMBER, Content.EMPTY));
    first(
        header,
        Role.UNIT,
        column ->
            column.has(Word.UNIT)
                && !column.has(Word.OTHER, Word.LENGTH, Word.INTERVAL, Word.TIME)
                && column.mostly(DescribingColumns::namesUnit));
    first(
        header,
        Role.UNIT,
        column ->
            column.phrase.is(Word.UNIT)
                && !column.has(Word.OTHER)
                && column.phrase.words().stream().noneMatch(Word.SERIALS::contains)
                && column.holds(Content.EMPTY));
    first(
        header,
        Role.UNIT,
        column ->
            column.holds(Content.TEXT)
                && Set.of(Word.TYPE, Word.VALUE).containsAll(column.phrase.words())
                && column.cells().stream()
                    .allMatch(text -> text.length() > 1 && Phrase.of(text).isUnit()));
    if (!header.holdsDays() && !header.has(Role.BOUND)) {
      first(
          header,
          Role.LENGTH,
          column ->
              column.has(Word.LENGTH, Word.INTERVAL)
                  && !column.namesValues()
                  && column.mostly(text -> Lengths.parse(text, column.phrase).isPresent()));
    }
    Predicate<SampledColumn> words = column -> column.holds(Content.TEXT, Content.EMPTY);
    first(header, Role.QUALITY, words.and(column -> column.has(Word.QUALITY)));
    first(
        header,
        Role.QUALITY,
        column ->
            column.has(Word.ESTIMATED)
                && column.phrase.unit().isEmpty()
                && (words.test(column) || !column.namesValues()));
    first(
        header,
        Role.QUALITY,
        words.and(column -> column.has(Word.STATUS) && !namesChannels(column)));
    first(
        header,
        Role.QUALITY,
        column ->
            column.holds(Content.TEXT)
                && column.phrase.first(Word.SERIALS).isEmpty()
                && column.mostly(DescribingColumns::namesQuality));
    List<SampledColumn> channels =
        new ArrayList<>(header.free(column -> isChannel(header, column)));
    // A serial that is joined from a meter and its channel still tells the direction.
    if (header.of(Role.SERIAL).size() > 1) {
      header.columnsOf(Role.SERIAL).stream()
          .filter(column -> isChannel(header, column))
          .forEach(channels::add);
    }
    header.offer(Role.CHANNEL, channels);
  }

  private static void first(Header header, Role role, Predicate<SampledColumn> test) {
    if (!header.isSettled(role)) {
      header.offer(role, header.free(test).stream().limit(1).toList());
    }
  }

  /** A code such as "uom 999" is a unit too, though not one that is known. */
  private static boolean namesUnit(String text) {
    return Phrase.of(text).unit().isPresent()
        || Phrase.of(text).has(Word.OTHER, Word.UNIT)
        || text.matches("[A-Z]\\d\\d|[A-Z]{3}");
  }

  private static boolean namesQuality(String text) {
    return Stream.of(Word.ACTUAL, Word.ESTIMATED, Word.SUBSTITUTED, Word.FORECAST)
        .anyMatch(Phrase.of(text)::is);
  }

  private static boolean isChannel(Header header, SampledColumn column) {
    if (column.has(Word.PREVIOUS)) {
      return false;
    }
    boolean serial =
        column.phrase.first(Word.SERIALS).isPresent()
            && !column.has(Word.CHANNEL, Word.DIRECTION, Word.TYPE);
    if (column.has(Word.REMARK)
        || (serial && !column.mostly(text -> Word.SUPPLIES.stream().anyMatch(Phrase.of(text)::is)))
        || (column.has(Word.OTHER) && !column.has(Word.TYPE))) {
      return false;
    }
    boolean named = column.has(Word.CHANNEL, Word.DIRECTION) && column.phrase.unit().isEmpty();
    if (column.holds(Content.NUMBER)) {
      return named && numbersRegisters(header, column);
    }
    if (column.holds(Content.EMPTY)) {
      return named && !column.namesValues() && !column.has(Word.TARIFF);
    }
    // An OBIS code such as 1.8.10 can look like a date.
    return named
        ? !holdsBadNumbers(header, column)
        : column.holds(Content.TEXT) && namesChannels(column);
  }

  /** A lone register whose first cells are unreadable is still the register. */
  private static boolean holdsBadNumbers(Header header, SampledColumn column) {
    return column.has(Word.REGISTER) && !hasOtherValues(header, column);
  }

  private static boolean hasOtherValues(Header header, SampledColumn column) {
    return header.hasValueSetting()
        || header.holdsDays()
        || !header
            .free(
                other ->
                    other != column
                        && other.namesValues()
                        && other.holds(Content.NUMBER, Content.EMPTY)
                        && !other.has(Word.OTHER, Word.DIFFERENCE))
            .isEmpty();
  }

  /** A register that holds only a few small whole numbers is the number of one. */
  private static boolean numbersRegisters(Header header, SampledColumn column) {
    boolean valueToo =
        column.has(
            Word.TARIFF, Word.CONSUMPTION, Word.IMPORT, Word.EXPORT, Word.READING, Word.VALUE);
    if (valueToo || !column.cells().stream().allMatch(CODE.asMatchPredicate())) {
      return false;
    }
    if (!column.has(Word.REGISTER)) {
      return true;
    }
    // A register that counts takes a new value whenever something is used.
    long codes = column.cells().stream().distinct().count();
    boolean small =
        column.cells().stream()
            .allMatch(
                text -> Integer.parseInt(text) <= MOST_CODES || text.matches("[12]8\\d|0\\d+"));
    return hasOtherValues(header, column)
        && codes <= MOST_CODES
        && (!column.phrase.rest().isEmpty()
            || column.has(Word.ACCOUNT)
            || (small && 2 * codes <= column.cells().size()));
  }

  /** Under a name that does not say so, the cells must be nothing but such words. */
  private static boolean namesChannels(SampledColumn column) {
    boolean loose = column.has(Word.TYPE, Word.STATUS) && column.phrase.rest().length() <= 2;
    return column.mostly(
        text -> {
          Phrase cell = Phrase.of(text);
          return RowKind.BRITISH.containsKey(text)
              || ((loose || cell.rest().isEmpty())
                  && (cell.has(
                          Word.IMPORT, Word.EXPORT, Word.GENERATION, Word.NET, Word.CONSUMPTION)
                      || cell.first(Word.SUPPLIES).isPresent()
                      || (!column.has(Word.STATUS)
                          && (cell.has(Word.TARIFF)
                              || (loose && (cell.has(Word.OTHER) || cell.unit().isPresent())))))
                  && !text.regionMatches(true, 0, "no ", 0, 3));
        });
  }
}
