package io.meterflow.results;

import static io.meterflow.results.Column.number;
import static io.meterflow.results.Column.text;
import static io.meterflow.results.Column.whole;

import io.meterflow.meters.Dataset;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The files that each dataset's statistics go to. */
public enum ResultFile {
  AGGREGATES(
      number("sum"), number("min"), number("max"), whole("count"), number("avg"), whole("members")),
  RANKINGS(
      text("side"),
      whole("rank"),
      text("serial"),
      text("user_key"),
      text("username"),
      number("total"));

  @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
  private final List<Column> columns;

  ResultFile(Column... ownColumns) {
    columns =
        Stream.concat(
                Stream.of("group_type", "group_key", "area_key", "granularity", "bucket")
                    .map(Column::text),
                Stream.of(ownColumns))
            .toList();
  }

  public List<Column> columns() {
    return columns;
  }

  public String fileName(Dataset dataset, ResultFormat format) {
    return format.fileName(
        (dataset == Dataset.FORECASTS ? "forecast-" : "") + name().toLowerCase(Locale.ROOT));
  }
}
