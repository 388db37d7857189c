package io.meterflow.pipeline.sql;

import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.RunDays;
import io.meterflow.results.ResultFormat;
import io.meterflow.results.ResultReader;
import io.meterflow.results.TextRow;
import java.io.IOException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Keeps the tables in line with exports. A day's rows are one file, and the weeks, months and years
 * that start in a month are another, so a run rewrites only what it has changed.
 */
public final class SqlTables {
  private static final String PERIODS = "periods";

  /** Hears of a file of aggregates before it is replaced. */
  @FunctionalInterface
  public interface Watcher {
    void replacing(Collection<TextRow> before, Collection<TextRow> after) throws IOException;
  }

  private final Root root;
  private final Configuration conf;
  private final Watcher watcher;

  /** All exports of one step agree on a week, month or year, so each is taken once. */
  private final Set<List<Object>> takenPeriods = new HashSet<>();

  public SqlTables(Root root, Configuration conf, Watcher watcher) {
    this.root = root;
    this.conf = conf;
    this.watcher = watcher;
  }

  /** Takes the rows of an export, other than its alerts. It must be of few enough days to hold. */
  public void take(Path export, ResultFormat format, DayRange days) throws IOException {
    for (SqlTable table : List.of(SqlTable.AGGREGATES, SqlTable.BALANCES, SqlTable.METER_DAYS)) {
      Path source = table.in(export, format);
      if (root.fs().exists(source) || root.fs().exists(table.folder(root))) {
        Map<List<Object>, List<TextRow>> byBucket = new HashMap<>();
        ResultReader.forEach(
            source,
            conf,
            row -> byBucket.computeIfAbsent(fileKey(row), any -> new ArrayList<>()).add(row));
        for (LocalDate day : RunDays.each(days)) {
          replace(
              table,
              table.file(root, YearMonth.from(day), day.toString()),
              any -> true,
              byBucket.getOrDefault(List.of(Granularity.DAY, day), List.of()));
        }
        if (table != SqlTable.METER_DAYS) {
          takePeriods(table, days, byBucket);
        }
      }
    }
  }

  /** The granularity and first day of a row's bucket. An hour goes with its day. */
  private static List<Object> fileKey(TextRow row) {
    String granularity = row.get("granularity");
    return List.of(
        granularity.isEmpty() || granularity.equals("HOUR")
            ? Granularity.DAY
            : Granularity.valueOf(granularity),
        LocalDate.parse((row.get("bucket") + row.get("day")).substring(0, "2024-03-01".length())));
  }

  private void takePeriods(SqlTable table, DayRange days, Map<List<Object>, List<TextRow>> byBucket)
      throws IOException {
    Map<YearMonth, Set<List<Object>>> byMonth = new HashMap<>();
    for (Granularity granularity : List.of(Granularity.WEEK, Granularity.MONTH, Granularity.YEAR)) {
      for (int bucket : DaySet.of(days).buckets(granularity)) {
        LocalDate start = granularity.startOf(bucket).toLocalDate();
        if (takenPeriods.add(List.of(table, granularity, start))) {
          byMonth
              .computeIfAbsent(YearMonth.from(start), any -> new LinkedHashSet<>())
              .add(List.of(granularity, start));
        }
      }
    }
    for (Map.Entry<YearMonth, Set<List<Object>>> month : byMonth.entrySet()) {
      replace(
          table,
          table.file(root, month.getKey(), PERIODS),
          row -> month.getValue().contains(fileKey(row)),
          month.getValue().stream()
              .flatMap(key -> byBucket.getOrDefault(key, List.of()).stream())
              .toList());
    }
  }

  private void replace(SqlTable table, Path file, Predicate<TextRow> outdated, List<TextRow> fresh)
      throws IOException {
    List<TextRow> before = new ArrayList<>();
    List<TextRow> after = new ArrayList<>();
    if (table == SqlTable.AGGREGATES || file.getName().startsWith(PERIODS)) {
      ResultReader.forEach(file, conf, row -> (outdated.test(row) ? before : after).add(row));
    }
    if (table == SqlTable.AGGREGATES) {
      watcher.replacing(before, fresh);
    }
    after.addAll(fresh);
    table.write(file, after, conf);
  }
}
