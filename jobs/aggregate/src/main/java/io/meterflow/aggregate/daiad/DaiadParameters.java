package io.meterflow.aggregate.daiad;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.Ranking;
import io.meterflow.meters.Zones;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** What DAIAD's scheduler asked for. The settings have its k as Meterflow's own. */
public record DaiadParameters(
    Dataset dataset, DayRange days, boolean allowEmpty, boolean prune, Settings settings) {
  public static final String TOP = "daiad.top.query.limit";
  private static final List<String> OWN_PREFIXES =
      List.of("daiad.mapreduce.", "daiad.interval.", "daiad.filename.", TOP);

  private static final String UNQUOTED_Y = "Y(?=[^']*(?:'[^']*'[^']*)*$)";

  public static DaiadParameters from(Settings settings, boolean allowEmpty, boolean prune) {
    ZoneId zone = settings.find("meterflow.zone", Zones::parse).orElse(ZoneId.systemDefault());
    return new DaiadParameters(
        settings.get(Settings.DAIAD_JOB, DaiadParameters::dataset),
        months(settings, YearMonth.now(zone)),
        allowEmpty,
        prune,
        settings
            .find(TOP, Parsers.wholeNumber(1, Ranking.MAX_LENGTH))
            .map(top -> settings.with("meterflow.top", top.toString()))
            .orElse(settings));
  }

  /** For any other kind of run, which passes over these settings. */
  public static void warnOfUnused(Settings settings, Console console) {
    settings
        .given()
        .forEach(
            (key, value) -> {
              if (!value.isEmpty() && OWN_PREFIXES.stream().anyMatch(key::startsWith)) {
                console.warn(key + " has no effect without " + Settings.DAIAD_JOB + ".");
              }
            });
  }

  private static Dataset dataset(String job) {
    return switch (job) {
      case "meter-data-pre-aggregation" -> Dataset.READINGS;
      case "meter-forecasting-data-pre-aggregation" -> Dataset.FORECASTS;
      default ->
          throw new IllegalArgumentException(
              "give meter-data-pre-aggregation or meter-forecasting-data-pre-aggregation");
    };
  }

  /** The interval in whole months. With one end missing, it is open on that side. */
  static DayRange months(Settings settings, YearMonth current) {
    Function<String, LocalDate> parser =
        settings.get("daiad.interval.format", DaiadParameters::dayParser);
    Optional<LocalDate> from = settings.find("daiad.interval.from", parser);
    Optional<LocalDate> to = settings.find("daiad.interval.to", parser);
    if (from.isEmpty() && to.isEmpty()) {
      return new DayRange(current.atDay(1), current.atEndOfMonth());
    }
    if (from.isPresent() && to.isPresent() && to.get().isBefore(from.get())) {
      throw new BadInputException(
          "daiad.interval.from ("
              + from.get()
              + ") is after daiad.interval.to ("
              + to.get()
              + "). Swap them, or check daiad.interval.format.");
    }
    return new DayRange(
        from.map(day -> day.withDayOfMonth(1)).orElse(DayRange.ALWAYS.first()),
        to.map(day -> YearMonth.from(day).atEndOfMonth()).orElse(DayRange.ALWAYS.last()));
  }

  private static Function<String, LocalDate> dayParser(String pattern) {
    // Days are read as Joda-Time reads them for DAIAD's job: a number may have fewer digits than
    // its letters, and Y is the calendar year. Only a strict resolver refuses 31 February, and it
    // needs an era to go with yyyy.
    DateTimeFormatter format =
        new DateTimeFormatterBuilder()
            .parseLenient()
            .parseCaseInsensitive()
            .appendPattern(pattern.contains("w") ? pattern : pattern.replaceAll(UNQUOTED_Y, "y"))
            .parseDefaulting(ChronoField.ERA, 1)
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);
    return text -> {
      LocalDate day;
      try {
        day = LocalDate.parse(text, format);
      } catch (DateTimeException invalid) {
        throw new IllegalArgumentException(
            "give a day as "
                + pattern
                + ", or set daiad.interval.format to a pattern such as yyyyMMdd",
            invalid);
      }
      if (!DayRange.PLAUSIBLE.contains(day)) {
        throw new IllegalArgumentException("give a day in " + DayRange.PLAUSIBLE);
      }
      return day;
    };
  }
}
