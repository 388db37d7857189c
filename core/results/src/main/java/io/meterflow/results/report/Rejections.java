package io.meterflow.results.report;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The rows of one kind of file that lists doubtful input: all counted, as many as fit shown. */
final class Rejections {
  private static final int MOST_ROWS = 10_000;
  private static final int MOST_REASONS = 20;

  /** Its turn is the number of earlier rows of its meter or file. */
  private record Row(int turn, long number, List<String> cells) {}

  private final String file;
  private final List<String> columns;
  private final Map<String, Long> reasons = new TreeMap<>();
  private final Map<String, Integer> turns = new HashMap<>();
  private final TreeSet<Row> rows =
      new TreeSet<>(Comparator.comparingInt(Row::turn).thenComparingLong(Row::number));
  private long count;

  /** The values of the first column take turns, so that one meter cannot crowd out the others. */
  Rejections(String file, List<String> columns) {
    this.file = file;
    this.columns = columns;
  }

  /** Adds the file in a folder, if it has one. */
  void read(Path folder, Configuration conf) throws IOException {
    OwnCsv.read(
        new Path(folder, file),
        conf,
        "Give the folder of 'meterflow ingest --report'.",
        row -> {
          String reason = PageJson.clip(row.getField("reason"));
          reasons.merge(
              reasons.size() < MOST_REASONS || reasons.containsKey(reason) ? reason : "other",
              1L,
              Long::sum);
          int turn = turns.merge(row.getField(columns.get(0)), 1, Integer::sum);
          count++;
          if (rows.size() < MOST_ROWS || turn < rows.last().turn) {
            rows.add(
                new Row(
                    turn,
                    count,
                    columns.stream().map(name -> PageJson.clip(OwnCsv.text(row, name))).toList()));
          }
          if (rows.size() > MOST_ROWS) {
            rows.pollLast();
          }
        });
  }

  Stream<Share.Item> items() {
    return rows.stream().map(row -> row::cells);
  }

  Map<String, Object> counts() {
    return Map.of("count", count, "reasons", reasons, "sources", turns.size());
  }
}
