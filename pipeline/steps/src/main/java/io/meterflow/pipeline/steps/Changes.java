package io.meterflow.pipeline.steps;

import io.meterflow.meters.DayRange;
import io.meterflow.meters.Granularity;
import io.meterflow.results.Column;
import io.meterflow.results.ResultFormat;
import io.meterflow.results.ResultReader;
import io.meterflow.results.TextRow;
import io.meterflow.runtime.output.Rows;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The totals that differ from what was published before, for changes.csv. */
final class Changes {
  static final String NAME = "changes.csv";

  private static final List<String> KEY =
      List.of("group_type", "group_key", "area_key", "granularity", "bucket");
  private static final List<Column> COLUMNS =
      Stream.concat(
              KEY.stream().map(Column::text),
              Stream.of(
                  Column.optionalNumber("before"),
                  Column.optionalNumber("after"),
                  Column.text("cause")))
          .toList();
  private static final List<String> NAMES = COLUMNS.stream().map(Column::name).toList();
  private static final Comparator<TextRow> ORDER =
      Comparator.comparing((TextRow row) -> String.join("\0", row.get(KEY.subList(0, 3))))
          .thenComparing(row -> Granularity.valueOf(row.get("granularity")))
          .thenComparing(row -> row.get("bucket"));

  /** Files have six decimal places, so a smaller difference is none. */
  private static final double UNSEEN = 6e-7;

  /** Names what changed a total of some days. */
  @FunctionalInterface
  interface Causes {
    String of(DayRange days, boolean otherMembers);
  }

  private final Map<List<String>, TextRow> rows = new HashMap<>();

  /** Those of a file that {@link #write} wrote, if it exists. */
  static Changes read(Path file, Configuration conf) throws IOException {
    Changes changes = new Changes();
    ResultReader.forEach(file, conf, changes::add);
    return changes;
  }

  /** The days of a row's bucket. */
  static DayRange daysOf(TextRow row) {
    Granularity granularity = Granularity.valueOf(row.get("granularity"));
    int first = (int) LocalDateTime.parse(row.get("bucket")).toLocalDate().toEpochDay();
    return DayRange.of(first, granularity.lastDayOf(granularity.firstBucketOf(first)));
  }

  /** Compares two states of some aggregates, in those of their rows that pass a test. */
  void compare(
      Collection<TextRow> before,
      Collection<TextRow> after,
      Predicate<TextRow> wanted,
      Causes causes) {
    Map<List<String>, TextRow> old = new HashMap<>();
    before.stream().filter(wanted).forEach(row -> old.put(row.get(KEY), row));
    after.stream()
        .filter(wanted)
        .forEach(
            row ->
                add(row, Optional.ofNullable(old.remove(row.get(KEY))), Optional.of(row), causes));
    old.values().forEach(row -> add(row, Optional.of(row), Optional.empty(), causes));
  }

  private void add(TextRow key, Optional<TextRow> before, Optional<TextRow> after, Causes causes) {
    String was = before.map(row -> row.get("sum")).orElse("");
    String is = after.map(row -> row.get("sum")).orElse("");
    if (differ(was, is)) {
      boolean otherMembers =
          before.isPresent()
              && after.isPresent()
              && !before.get().get("members").equals(after.get().get("members"));
      add(
          new TextRow(
              NAMES,
              Stream.concat(
                      key.get(KEY).stream(),
                      Stream.of(was, is, causes.of(daysOf(key), otherMembers)))
                  .toList()));
    }
  }

  private static boolean differ(String was, String is) {
    return Math.abs(
            Double.parseDouble(was.isEmpty() ? "0" : was)
                - Double.parseDouble(is.isEmpty() ? "0" : is))
        > UNSEEN;
  }

  /** A total that has changed twice keeps its first value as the one before. */
  private void add(TextRow change) {
    TextRow merged =
        rows.merge(
            change.get(KEY), change, (first, second) -> second.with("before", first.get("before")));
    if (!differ(merged.get("before"), merged.get("after"))) {
      rows.remove(change.get(KEY));
    }
  }

  /** Adds those of the other's that this lacks. */
  void addAll(Changes other) {
    other.rows.forEach(rows::putIfAbsent);
  }

  int size() {
    return rows.size();
  }

  void write(Path file, Configuration conf) throws IOException {
    try (Rows out = ResultFormat.CSV.create(file, COLUMNS, conf)) {
      for (TextRow row : rows.values().stream().sorted(ORDER).toList()) {
        row.writeTo(out, COLUMNS);
      }
    }
  }
}
