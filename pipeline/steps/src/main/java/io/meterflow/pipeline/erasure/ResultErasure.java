package io.meterflow.pipeline.erasure;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.results.Column;
import io.meterflow.results.ResultFormat;
import io.meterflow.results.ResultReader;
import io.meterflow.results.TextRow;
import io.meterflow.runtime.DraftFile;
import io.meterflow.runtime.output.CsvRows;
import io.meterflow.runtime.output.Rows;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Takes a subject's rows out of one result file, in either format. */
final class ResultErasure {
  private static final String SERIAL = "serial";
  private static final String REASON = "reason";
  private static final List<String> STARTS =
      List.of("bucket", "day", "hour", "timestamp", "time", "from", "since", "start", "last_seen");
  private static final List<String> ENDS = List.of("to", "until", "end", "resumed");
  private static final List<String> RANKING =
      List.of("group_type", "group_key", "area_key", "granularity", "bucket", "side");

  private final Subject subject;
  private final Mentions mentions;
  private final Configuration conf;
  private List<String> ranking = List.of();
  private int droppedRanks;

  ResultErasure(Subject subject, Configuration conf) {
    this.subject = subject;
    this.conf = conf;
    mentions = new Mentions(subject.words());
  }

  /** The number of a file's rows that go. */
  long count(FileSystem fs, Path file) throws IOException {
    try (ResultReader rows = ResultReader.open(file, conf)) {
      boolean namesMeters =
          rows.columns().stream().map(Column::name).anyMatch(Set.of(SERIAL, REASON)::contains);
      if (!namesMeters
          || (ResultFormat.of(file) == ResultFormat.CSV && !mentions.mayBeIn(fs, file))) {
        return 0;
      }
      long found = 0;
      for (TextRow row = rows.next(); row != null; row = rows.next()) {
        found += goes(row) ? 1 : 0;
      }
      return found;
    }
  }

  /** Writes a file again without them. */
  void remove(FileSystem fs, Path file) throws IOException {
    ranking = List.of();
    try (DraftFile draft = new DraftFile(fs, file)) {
      if (ResultFormat.of(file) == ResultFormat.CSV) {
        copyCsv(fs, file, draft);
      } else {
        copyParquet(file, draft);
      }
      draft.publish();
    }
  }

  /** It keeps each cell as it was written. */
  private void copyCsv(FileSystem fs, Path file, DraftFile draft) throws IOException {
    try (CsvReader<CsvRecord> in = CsvReader.builder().ofCsvRecord(fs.open(file));
        CsvWriter out = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(draft.create())) {
      Iterator<CsvRecord> records = in.iterator();
      List<String> names = records.next().getFields();
      out.writeRecord(names);
      records.forEachRemaining(
          record ->
              edited(new TextRow(names, record.getFields()))
                  .map(TextRow::cells)
                  .ifPresent(out::writeRecord));
    }
  }

  private void copyParquet(Path file, DraftFile draft) throws IOException {
    try (ResultReader in = ResultReader.open(file, conf);
        Rows out = ResultFormat.PARQUET.create(draft.path(), in.columns(), conf)) {
      for (TextRow row = in.next(); row != null; row = in.next()) {
        Optional<TextRow> kept = edited(row);
        if (kept.isPresent()) {
          kept.get().writeTo(out, in.columns());
        }
      }
    }
  }

  /** The ranks below one that goes move up. */
  private Optional<TextRow> edited(TextRow row) {
    if (!ranking.equals(row.get(RANKING))) {
      ranking = row.get(RANKING);
      droppedRanks = 0;
    }
    if (goes(row)) {

      droppedRanks++;
      return Optional.empty();
    }
    return Optional.of(
        droppedRanks == 0 || row.get("rank").isEmpty()
            ? row
            : row.with("rank", Integer.toString(Integer.parseInt(row.get("rank")) - droppedRanks)));
  }

  private boolean goes(TextRow row) {
    if (!row.names().contains(SERIAL)) {
      // A rejected line has no known meter or time, and lies whole in one cell.
      return row.names().contains(REASON) && row.cells().stream().anyMatch(mentions::areIn);
    }
    String serial = CsvRows.asGiven(row.get(SERIAL));
    String user = CsvRows.asGiven(row.get("user_key"));
    return subject.takes(serial, user, DayRange.ALWAYS) && subject.takes(serial, user, daysOf(row));
  }

  /** A time that a row leaves open reaches as far as any. */
  private static DayRange daysOf(TextRow row) {
    int first = dayIn(row, STARTS).orElse(DaySet.FIRST);
    if (!row.get("granularity").isEmpty()) {
      Granularity granularity = Granularity.valueOf(row.get("granularity"));
      return DayRange.of(first, granularity.lastDayOf(granularity.firstBucketOf(first)));
    }
    boolean hasEnd = first == DaySet.FIRST || ENDS.stream().anyMatch(row.names()::contains);
    return DayRange.of(
        first, Math.max(first, hasEnd ? dayIn(row, ENDS).orElse(DaySet.LAST) : first));
  }

  private static OptionalInt dayIn(TextRow row, List<String> columns) {
    return row.get(columns).stream()
        .filter(text -> !text.isEmpty())
        .mapToInt(
            text -> (int) LocalDate.parse(text.substring(0, "2024-03-01".length())).toEpochDay())
        .findFirst();
  }
}
