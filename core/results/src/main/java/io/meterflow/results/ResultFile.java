package io.meterflow.results;

import static io.meterflow.results.Column.number;
import static io.meterflow.results.Column.optionalNumber;
import static io.meterflow.results.Column.optionalText;
import static io.meterflow.results.Column.text;
import static io.meterflow.results.Column.whole;

import io.meterflow.meters.Dataset;
import io.meterflow.runtime.settings.Parsers;
import java.util.List;
import java.util.stream.Stream;

/** The files that groups' statistics go to. */
public enum ResultFile {
  AGGREGATES(
      text("granularity"),
      text("bucket"),
      number("sum"),
      optionalNumber("min"),
      optionalNumber("max"),
      whole("count"),
      optionalNumber("avg"),
      whole("members"),
      number("estimated"),
      number("missing"),
      number("export"),
      optionalText("unit")),
  RANKINGS(
      text("granularity"),
      text("bucket"),
      text("side"),
      whole("rank"),
      text("serial"),
      text("user_key"),
      text("username"),
      number("total"),
      number("estimated")),
  NIGHT_FLOW(
      text("day"),
      text("lowest_hour"),
      number("flow"),
      optionalNumber("inflow"),
      optionalNumber("loss")),
  BALANCE(
      text("granularity"),
      text("bucket"),
      number("inflow"),
      number("outflow"),
      number("consumption"),
      number("missing"),
      optionalNumber("loss"),
      optionalNumber("loss_share"),
      whole("days")),
  FORECAST_ERRORS(
      text("granularity"),
      text("bucket"),
      number("actual"),
      number("forecast"),
      number("bias"),
      number("abs_error"),
      optionalNumber("wape"),
      optionalNumber("group_wape"));

  @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
  private final List<Column> columns;

  ResultFile(Column... ownColumns) {
    columns =
        Stream.concat(
                Stream.of("group_type", "group_key", "area_key").map(Column::text),
                Stream.of(ownColumns))
            .toList();
  }

  /** The files of a dataset, with the forecast errors and the balance where they are wanted. */
  public static List<ResultFile> of(Dataset dataset, boolean withErrors, boolean withBalance) {
    return Stream.of(values())
        .filter(file -> file != NIGHT_FLOW || dataset == Dataset.READINGS)
        .filter(file -> file != BALANCE || (withBalance && dataset == Dataset.READINGS))
        .filter(file -> file != FORECAST_ERRORS || withErrors)
        .toList();
  }

  public List<Column> columns() {
    return columns;
  }

  public String fileName(Dataset dataset, ResultFormat format) {
    boolean prefixed = dataset == Dataset.FORECASTS && this != FORECAST_ERRORS;
    return format.fileName((prefixed ? "forecast-" : "") + Parsers.spelling(this));
  }
}
