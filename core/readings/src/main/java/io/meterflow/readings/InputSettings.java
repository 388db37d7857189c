package io.meterflow.readings;

import io.meterflow.meters.Zones;
import io.meterflow.readings.value.DecimalMark;
import io.meterflow.readings.value.StampParser;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** How files of readings are read. conf/meterflow.properties describes each setting. */
public record InputSettings(
    Map<Role, String> columns,
    Optional<String> serial,
    Optional<String> timeFormat,
    Optional<ZoneId> zone,
    Marks marks,
    double scale,
    OptionalDouble capacity,
    Charset encoding,
    Optional<Character> separator,
    Optional<DecimalMark> decimalMark,
    double maxRejectedShare) {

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
        settings.get("input.time.marks", Parsers.choice(Marks.class)),
        settings.get(
            "input.scale",
            Parsers.number(
                scale -> scale != 0 && Math.abs(scale) <= 1e12,
                "a number other than 0, up to 1e12, such as 0.001")),
        settings
            .find(
                "input.register.capacity",
                Parsers.number(capacity -> capacity > 0, "a number above 0"))
            .map(OptionalDouble::of)
            .orElse(OptionalDouble.empty()),
        settings.get("input.encoding", Parsers::charset),
        settings.find("input.separator", InputSettings::separator),
        settings.find("input.decimal", InputSettings::decimalMark),
        settings.get(
            "input.max-rejected-share",
            Parsers.number(
                share -> share >= 0 && share <= 1, "a number from 0 to 1, such as 0.05")));
  }

  private static char separator(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "tab", "\\t" -> '\t';
      case "comma" -> ',';
      case "semicolon" -> ';';
      default -> {
        if (text.length() != 1 || text.equals("\"")) {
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
