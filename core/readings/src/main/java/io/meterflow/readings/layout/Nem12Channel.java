package io.meterflow.readings.layout;

import io.meterflow.meters.Channel;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Meaning;
import io.meterflow.readings.vocabulary.Phrase;
import io.meterflow.readings.vocabulary.StatedUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A 200 record of NEM12: the data stream that the days below it belong to.
 *
 * @param suffix such as E1 for energy taken from the grid, or B1 for energy sent to it
 */
record Nem12Channel(String nmi, String suffix, String unit, int minutes) {
  private static final int NMI = 1;
  private static final int SUFFIX = 4;
  private static final int UNIT = 7;
  private static final int MINUTES = 8;

  /** The first letters of the suffixes of energy sent to the grid. */
  private static final String EXPORTS = "ABC";

  /** Those of check meters and averages, which measure what another channel has. */
  private static final String CHECKS = "ACDF";

  private static final Pattern LENGTH = Pattern.compile("0*[1-9]\\d?");

  /** A spreadsheet makes this of a long number, and digits are lost. */
  private static final Pattern ROUNDED = Pattern.compile("\\d[.,]\\d+E\\+\\d+");

  static Optional<Nem12Channel> of(List<String> fields) {
    if (fields.size() <= MINUTES || !LENGTH.matcher(fields.get(MINUTES)).matches()) {
      return Optional.empty();
    }
    Nem12Channel channel =
        new Nem12Channel(
            fields.get(NMI).toUpperCase(Locale.ROOT),
            fields.get(SUFFIX).toUpperCase(Locale.ROOT),
            fields.get(UNIT).toUpperCase(Locale.ROOT),
            Integer.parseInt(fields.get(MINUTES)));
    boolean sound =
        !channel.nmi.isEmpty()
            && !ROUNDED.matcher(channel.nmi).matches()
            && !channel.suffix.isEmpty()
            && 60 % channel.minutes == 0;
    return sound ? Optional.of(channel) : Optional.empty();
  }

  String serial() {
    return nmi + ":" + suffix;
  }

  int perDay() {
    return Intervals.MINUTES_PER_DAY / minutes;
  }

  /** How its values are read. */
  Meanings.Use use(InputSettings settings) {
    RowKind said = new RowKind();
    said.addUnit(unit);
    Optional<StatedUnit> read =
        said.unit.map(
            stated -> new StatedUnit(stated.unit().quantity().usual(), stated.perSeconds()));
    char letter = suffix.charAt(0);
    boolean wanted =
        settings.wants(read, Optional.empty())
            && (CHECKS.indexOf(letter) < 0 || !settings.nem12Suffixes().isEmpty());
    Meaning imported = new Meaning(Channel.MAIN, read, 1, Optional.empty(), false, false);
    Meaning exported =
        new Meaning(
            new Channel(Channel.Direction.EXPORT, ""), read, 1, Optional.empty(), false, false);
    Meaning own = EXPORTS.indexOf(letter) < 0 ? imported : exported;
    return new Meanings.Use(
        said.outcome == Outcome.READING && !wanted ? Outcome.PASSED_OVER : said.outcome,
        own,
        own,
        letter == 'N' ? exported : null,
        null);
  }

  /** The power of ten that turns a value into kWh, or the like of another quantity. */
  int exponent() {
    return Phrase.of(unit)
        .unit()
        .map(
            stated ->
                (int) Math.round(Math.log10(stated.unit().in(stated.unit().quantity().usual()))))
        .orElse(0);
  }
}
