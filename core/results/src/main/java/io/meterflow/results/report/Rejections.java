package io.meterflow.results.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.UserPaths;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The rows of one kind of file that lists input which did not count: all counted, the first shown.
 */
final class Rejections {
  private static final int MOST_ROWS = 200;
  private static final int MOST_REASONS = 20;
  private static final int BYTES = 60_000;

  private final String file;
  private final List<String> columns;
  private final Map<String, Long> reasons = new TreeMap<>();
  private final Share rows = new Share(BYTES);
  private long count;

  Rejections(String file, List<String> columns) {
    this.file = file;
    this.columns = columns;
  }

  /** Adds the file in a folder, if it has one. */
  void read(Path folder, Configuration conf) throws IOException {
    Path path = new Path(folder, file);
    FileSystem fs = path.getFileSystem(conf);
    if (!fs.exists(path)) {
      return;
    }
    try (CsvReader<NamedCsvRecord> records =
        CsvReader.builder().ofNamedCsvRecord(new InputStreamReader(fs.open(path), UTF_8))) {
      for (NamedCsvRecord row : records) {
        String reason = PageJson.clip(row.getField("reason"));
        reasons.merge(
            reasons.size() < MOST_REASONS || reasons.containsKey(reason) ? reason : "other",
            1L,
            Long::sum);
        if (count++ < MOST_ROWS) {
          rows.offer(columns.stream().map(row::getField).map(PageJson::clip).toList());
        }
      }
    } catch (CsvParseException | NoSuchElementException foreign) {
      throw new BadInputException(
          UserPaths.show(path)
              + " is not as Meterflow wrote it. Give the folder of 'meterflow ingest --report'.",
          foreign);
    }
  }

  Map<String, Object> content() {
    return Map.of(
        "file", file, "count", count, "reasons", reasons, "columns", columns, "rows", rows.items());
  }
}
