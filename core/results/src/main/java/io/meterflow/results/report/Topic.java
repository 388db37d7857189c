package io.meterflow.results.report;

import java.util.List;

/** What some {@link Figures} are about. The page's script knows their columns by these names. */
enum Topic {
  /** The hours are those of a day in which any member has a total. */
  TOTALS("sum count members estimated missing export hours"),
  /** The totals of the bucket before the report's first. */
  BEFORE("sum missing count"),
  /** The totals of the forecasts, beside those of readings. */
  FORECASTS("sum count"),
  ERRORS("actual forecast bias wape groupWape"),
  BANDS("forecast low high"),
  NIGHTS("hour flow inflow loss"),
  BALANCE("inflow outflow consumption missing loss lossShare days"),
  METER("sum estimated missing export");

  @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
  final List<String> columns;

  Topic(String columns) {
    this.columns = List.of(columns.split(" "));
  }
}
