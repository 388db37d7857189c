package io.meterflow.results;

import io.meterflow.meters.Dataset;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The files that each dataset's statistics go to. */
public enum ResultFile {
  AGGREGATES("sum", "min", "max", "count", "avg", "members"),
  RANKINGS("side", "rank", "serial", "user_key", "username", "total");

  @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
  private final List<String> columns;

  ResultFile(String... ownColumns) {
    columns =
        Stream.concat(
                Stream.of("group_type", "group_key", "area_key", "granularity", "bucket"),
                Stream.of(ownColumns))
            .toList();
  }

  public List<String> columns() {
    return columns;
  }

  public String fileName(Dataset dataset) {
    return (dataset == Dataset.FORECASTS ? "forecast-" : "")
        + name().toLowerCase(Locale.ROOT)
        + ".csv";
  }
}
