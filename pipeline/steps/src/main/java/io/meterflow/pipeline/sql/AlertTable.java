package io.meterflow.pipeline.sql;

import io.meterflow.meters.Span;
import io.meterflow.pipeline.Root;
import io.meterflow.results.ResultFormat;
import io.meterflow.results.ResultReader;
import io.meterflow.results.TextRow;
import java.io.IOException;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Keeps each trouble once, in the month in which it began. An export has alerts as they stood at
 * the end of its days, so only the latest day's can say that one is open.
 */
public final class AlertTable {
  private static final String STEM = "alerts";
  private static final YearMonth NO_START = YearMonth.of(1970, 1);

  /** The group is part of it only for a district's alert, since a meter can move. */
  private record Key(String kind, String serial, String district, Optional<Instant> since) {
    static Key of(TextRow row) {
      String serial = row.get("serial");
      return new Key(
          row.get("kind"),
          serial,
          serial.isEmpty() ? row.get("group_key") + "/" + row.get("area_key") : "",
          time(row, "since"));
    }

    YearMonth month() {
      return since.map(time -> YearMonth.from(time.atOffset(ZoneOffset.UTC))).orElse(NO_START);
    }
  }

  private final Root root;
  private final Configuration conf;
  private final Map<Key, TextRow> alerts = new LinkedHashMap<>();
  private final Set<YearMonth> changed = new HashSet<>();

  public AlertTable(Root root, Configuration conf) throws IOException {
    this.root = root;
    this.conf = conf;
    for (FileStatus file :
        root.fs()
            .globStatus(
                new Path(
                    SqlTable.ALERTS.folder(root), "*/" + ResultFormat.PARQUET.fileName(STEM)))) {
      ResultReader.forEach(file.getPath(), conf, row -> alerts.put(Key.of(row), row));
    }
  }

  private static Optional<Instant> time(TextRow row, String column) {
    return Optional.of(row.get(column)).filter(text -> !text.isEmpty()).map(Instant::parse);
  }

  /** Takes the alerts of an export of some time, which may be the latest that there is. */
  public void take(Path export, ResultFormat format, Span span, boolean latest) throws IOException {
    for (Map.Entry<Key, TextRow> alert : List.copyOf(alerts.entrySet())) {
      if (time(alert.getValue(), "until")
          .map(end -> span.contains(end.getEpochSecond() - 1))
          .orElse(latest)) {
        changed.add(alert.getKey().month());
        alerts.remove(alert.getKey());
      }
    }
    ResultReader.forEach(
        SqlTable.ALERTS.in(export, format),
        conf,
        row -> {
          if (latest || time(row, "until").isPresent()) {
            changed.add(Key.of(row).month());
            alerts.put(Key.of(row), row);
          }
        });
    if (alerts.isEmpty()) {
      // An engine needs one file to know the columns.
      changed.add(YearMonth.from(Instant.ofEpochSecond(span.end()).atOffset(ZoneOffset.UTC)));
    }
  }

  public void save() throws IOException {
    Map<YearMonth, List<TextRow>> byMonth = new HashMap<>();
    alerts.forEach(
        (key, row) -> byMonth.computeIfAbsent(key.month(), any -> new ArrayList<>()).add(row));
    for (YearMonth month : changed) {
      SqlTable.ALERTS.write(
          SqlTable.ALERTS.file(root, month, STEM), byMonth.getOrDefault(month, List.of()), conf);
    }
    changed.clear();
  }
}
