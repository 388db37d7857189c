package io.meterflow.readings;

import io.meterflow.meters.Unit;
import io.meterflow.meters.Zones;
import io.meterflow.readings.text.Names;
import io.meterflow.readings.value.DecimalMark;
import io.meterflow.readings.value.StampParser;
import io.meterflow.readings.vocabulary.Phrase;
import io.meterflow.readings.vocabulary.StatedUnit;
import io.meterflow.readings.vocabulary.Word;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** How files of readings are read. conf/meterflow.properties describes each setting. */
public record InputSettings(
    Map<Role, String> columns,
    Optional<String> serial,
    Optional<String> timeFormat,
    Optional<ZoneId> zone,
    boolean hasOwnZone,
    Optional<LocalDate> near,
    Optional<Marks> marks,
    Optional<Integer> intervalMinutes,
    Optional<Double> scale,
    Optional<Unit> unit,
    Optional<StatedUnit> assumedUnit,
    Optional<Word> supply,
    Optional<List<String>> exportChannels,
    OptionalDouble capacity,
    Charset encoding,
    Optional<Character> separator,
    Optional<DecimalMark> decimalMark,
    List<String> nem12Suffixes,
    double maxRejectedShare,
    boolean showsText) {

  /** What separates fields in files as people save them, in the order in which they are tried. */
  public static final List<Character> USUAL_SEPARATORS = List.of(';', ',', '\t', '|');

  /** Which end of its interval a stamp marks. */
  public enum Marks {
    START,
    END
  }

  public static InputSettings from(Settings settings) {
    Map<Role, String> columns = new EnumMap<>(Role.class);
    for (Role role : Role.values()) {
      settings.find(role.setting()).ifPresent(column -> columns.put(role, column));
    }
    return new InputSettings(
        columns,
        settings.find("input.serial"),
        settings.find("input.time.format", StampParser::checkFormat),
        settings
            .find("input.time.zone", Zones::parse)
            .or(() -> settings.find("meterflow.zone", Zones::parse)),
        settings.find("input.time.zone").isPresent(),
        settings.find("input.time.near", InputSettings::day),
        settings.find("input.time.marks", Parsers.choice(Marks.class)),
        settings.find("input.time.interval-minutes", Parsers.wholeNumber(1, 720)),
        settings.find(
            "input.scale",
            Parsers.number(
                scale -> scale != 0 && Math.abs(scale) <= 1e12,
                "a number other than 0, up to 1e12, such as 0.001")),
        chosenUnit(settings),
        settings.find("input.unit", InputSettings::statedUnit),
        settings.find("input.supply", InputSettings::supply),
        settings.find("input.export-channels", InputSettings::channels),
        settings
            .find(
                "input.register.capacity",
                Parsers.number(capacity -> capacity > 0, "a number above 0"))
            .map(OptionalDouble::of)
            .orElse(OptionalDouble.empty()),
        settings.get("input.encoding", Parsers::charset),
        settings.find("input.separator", InputSettings::separator),
        settings.find("input.decimal", InputSettings::decimalMark),
        settings.find("input.nem12.suffixes", InputSettings::suffixes).orElse(List.of()),
        settings.get(
            "input.max-rejected-share",
            Parsers.number(
                share -> share >= 0 && share <= 1, "a number from 0 to 1, such as 0.05")),
        settings.get("meterflow.export.names", Parsers::yesOrNo));
  }

  /** That of the totals, if the user has chosen one. */
  public static Optional<Unit> chosenUnit(Settings settings) {
    return settings.find(
        "meterflow.unit",
        text ->
            Optional.of(statedUnit(text))
                .filter(unit -> !unit.isRate())
                .map(StatedUnit::unit)
                .orElseThrow(
                    () ->
                        new IllegalArgumentException(
                            "give a unit of energy or volume, such as kWh, m3 or L")));
  }

  private static StatedUnit statedUnit(String text) {
    return Optional.of(Phrase.of(text))
        .filter(Phrase::isUnit)
        .flatMap(Phrase::unit)
        .orElseThrow(() -> new IllegalArgumentException("give a unit such as kWh, m3 or L"));
  }

  private static Word supply(String text) {
    return Phrase.of(text)
        .first(Word.SUPPLIES)
        .orElseThrow(() -> new IllegalArgumentException("give electricity, gas, water or heat"));
  }

  /** Whether the user has done the converting, so that stated units are not applied. */
  public boolean isScaled() {
    return scale.isPresent();
  }

  /** Whether values in a unit, and of a supply, are what the run totals. */
  public boolean wants(Optional<StatedUnit> stated, Optional<Word> ofSupply) {
    if (supply.isPresent() && ofSupply.isPresent() && !supply.equals(ofSupply)) {
      return false;
    }
    Optional<Unit.Quantity> quantity =
        stated
            .map(known -> known.unit().quantity())
            .or(
                () ->
                    ofSupply.map(
                        Map.of(
                                Word.ELECTRICITY,
                                Unit.Quantity.ENERGY,
                                Word.WATER,
                                Unit.Quantity.VOLUME)
                            ::get));
    if (quantity.isEmpty() || quantity.equals(unit.map(Unit::quantity))) {
      return true;
    }
    return quantity.get().isConsumption() && (unit.isEmpty() || isScaled());
  }

  /** The separators that a file may have. */
  public List<Character> separators() {
    return separator.map(List::of).orElse(USUAL_SEPARATORS);
  }

  private static LocalDate day(String text) {
    try {
      return LocalDate.parse(text);
    } catch (DateTimeParseException invalid) {
      throw new IllegalArgumentException("give a day such as 2024-01-31", invalid);
    }
  }

  private static List<String> channels(String text) {
    return text.equalsIgnoreCase("none")
        ? List.of()
        : Stream.of(text.split(",", -1)).map(Names::fold).toList();
  }

  private static List<String> suffixes(String text) {
    List<String> suffixes =
        Stream.of(text.toUpperCase(Locale.ROOT).split(",", -1)).map(String::strip).toList();
    if (!suffixes.stream().allMatch(suffix -> suffix.matches("[A-Z0-9]{1,2}"))) {
      throw new IllegalArgumentException(
          "give suffixes or their first letters, such as E or E1,B1");
    }
    return suffixes;
  }

  private static char separator(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "tab", "\\t" -> '\t';
      case "comma" -> ',';
      case "semicolon" -> ';';
      default -> {
        if (text.length() != 1 || "\"\r\n".contains(text)) {
          throw new IllegalArgumentException("give one character other than a quote, or tab");
        }
        yield text.charAt(0);
      }
    };
  }

  private static DecimalMark decimalMark(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "point", "dot", "." -> DecimalMark.POINT;
      case "comma", "," -> DecimalMark.COMMA;
      default -> throw new IllegalArgumentException("give point or comma");
    };
  }
}
