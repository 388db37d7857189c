package io.meterflow.pipeline;

import io.meterflow.meters.Decimals;
import io.meterflow.meters.Granularity;
import io.meterflow.pipeline.sql.SqlTable;
import io.meterflow.results.ResultFormat;
import io.meterflow.results.ResultReader;
import io.meterflow.results.TextRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * How good a day's results are. Shares are those of its largest group.
 *
 * @param completeness the share of the members that have a total
 * @param estimated the share of the total that is estimated
 * @param changes the totals of earlier days and months that its run changed
 */
public record DayFigures(double completeness, double estimated, long openAlerts, long changes) {
  private static final List<String> KEYS =
      List.of("completeness", "estimated", "open-alerts", "changes");

  public DayFigures withChanges(long count) {
    return new DayFigures(completeness, estimated, openAlerts, count);
  }

  /** Reads them from an export of one day, whose changes are not counted. */
  public static DayFigures of(Path export, ResultFormat format, Configuration conf)
      throws IOException {
    List<TextRow> days = new ArrayList<>();
    ResultReader.forEach(
        SqlTable.AGGREGATES.in(export, format),
        conf,
        row -> {
          if (row.get("granularity").equals(Granularity.DAY.name())) {
            days.add(row);
          }
        });
    Optional<TextRow> largest =
        days.stream().max(Comparator.comparingDouble(row -> row.number("members").orElse(0)));
    long[] open = new long[1];
    ResultReader.forEach(
        SqlTable.ALERTS.in(export, format),
        conf,
        row -> open[0] += row.get("until").isEmpty() ? 1 : 0);
    return new DayFigures(
        largest.map(row -> share(row, "count", "members")).orElse(0.0),
        largest.map(row -> share(row, "estimated", "sum")).orElse(0.0),
        open[0],
        0);
  }

  private static double share(TextRow row, String part, String whole) {
    double all = row.number(whole).orElse(0);
    return all <= 0 ? 0 : Decimals.round(row.number(part).orElse(0) / all, 6);
  }

  void addTo(Map<String, String> record) {
    List<Number> values = List.of(completeness, estimated, openAlerts, changes);
    IntStream.range(0, KEYS.size())
        .forEach(at -> record.put(KEYS.get(at), values.get(at).toString()));
  }

  /** Empty if a day's record has none. */
  static Optional<DayFigures> in(Map<String, String> record) {
    if (!record.keySet().containsAll(KEYS)) {
      return Optional.empty();
    }
    double[] values = KEYS.stream().map(record::get).mapToDouble(Double::parseDouble).toArray();
    return Optional.of(new DayFigures(values[0], values[1], (long) values[2], (long) values[3]));
  }
}
