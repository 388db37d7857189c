package io.meterflow.results;

import static java.util.Objects.requireNonNullElse;

import io.meterflow.meters.BucketTotals;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Measure;
import io.meterflow.meters.MeterTotals;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.Rows;
import io.meterflow.runtime.settings.Parsers;
import java.io.Closeable;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.apache.hadoop.conf.Configuration;

/** Writes meter-days.csv or meter-hours.csv. */
public final class MeterRows implements Closeable {
  private static final int MOST_LABELS = 100_000;
  private static final List<Measure> MEASURES =
      List.of(Measure.TOTAL, Measure.ESTIMATED, Measure.MISSING, Measure.EXPORT);

  private final String name;
  private final Rows rows;
  private final Memo<Integer, Rows.Cells> labels;

  public MeterRows(
      Granularity granularity, ResultFormat format, OutputFolder folder, Configuration conf)
      throws IOException {
    name = format.fileName(stem(granularity));
    Rows file =
        format.create(
            folder.draft(name),
            List.of(
                Column.text("serial"),
                Column.text(Parsers.spelling(granularity)),
                Column.optionalNumber("total"),
                Column.number("estimated"),
                Column.number("missing"),
                Column.number("export")),
            conf);
    rows = file;
    labels =
        new Memo<>(
            MOST_LABELS,
            bucket -> {
              LocalDateTime start = granularity.startOf(bucket);
              return file.encode(
                  granularity == Granularity.HOUR
                      ? start.toString()
                      : start.toLocalDate().toString());
            });
  }

  static String stem(Granularity granularity) {
    return "meter-" + Parsers.spelling(granularity) + "s";
  }

  /** Writes a row for each bucket in which a meter has any measure. */
  public void write(String serial, MeterTotals totals) throws IOException {
    Rows.Cells meter = rows.encode(serial);
    List<BucketTotals> columns =
        MEASURES.stream()
            .map(
                measure ->
                    requireNonNullElse(totals.of(measure), new BucketTotals(Granularity.DAY, 0)))
            .toList();
    int[] next = new int[columns.size()];
    for (int bucket = nextBucket(columns, next);
        bucket != Integer.MAX_VALUE;
        bucket = nextBucket(columns, next)) {
      rows.cells(meter).cells(labels.of(bucket));
      for (int at = 0; at < next.length; at++) {
        BucketTotals column = columns.get(at);
        boolean has = next[at] < column.size() && column.bucket(next[at]) == bucket;
        double value = has ? column.total(next[at]++) : 0;
        if (MEASURES.get(at) == Measure.TOTAL) {
          rows.number(has ? OptionalDouble.of(value) : OptionalDouble.empty());
        } else {
          rows.number(value);
        }
      }
      rows.endRow();
    }
  }

  private static int nextBucket(List<BucketTotals> columns, int[] next) {
    int bucket = Integer.MAX_VALUE;
    for (int at = 0; at < next.length; at++) {
      bucket =
          next[at] < columns.get(at).size()
              ? Math.min(bucket, columns.get(at).bucket(next[at]))
              : bucket;
    }
    return bucket;
  }

  /** The rows written so far, by the name of the file. */
  public Map<String, Long> rows() {
    return Map.of(name, rows.rows());
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
