package io.meterflow.forecast;

import io.meterflow.meters.DaySet;
import io.meterflow.readings.members.MasterFiles;
import io.meterflow.results.ResultFormat;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * What the user asked of the forecast job. Paths are as they were typed.
 *
 * @param readings empty for the tables
 * @param from empty for the day after the last whole one
 * @param leftOut days that are to get no forecasts
 * @param backtestWeeks 0 for no backtest
 */
public record ForecastRequest(
    List<String> readings,
    MasterFiles master,
    Optional<LocalDate> from,
    DaySet leftOut,
    int backtestWeeks,
    String out,
    ResultFormat format,
    Settings settings) {
  public static final int MOST_DAYS = 35;

  /** How many days are forecast. */
  public static int days(Settings settings) {
    return settings.get("meterflow.forecast.days", Parsers.wholeNumber(1, MOST_DAYS));
  }
}
