package io.meterflow.results.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.UserPaths;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.DateTimeException;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Reads a CSV file that Meterflow wrote. */
final class OwnCsv {
  /** What keeps a spreadsheet from running a text. */
  private static final Pattern GUARD = Pattern.compile("^'(?=[-=+@\t\r])");

  private OwnCsv() {}

  /** Visits the rows of a file, if it exists. The remedy is for one that has been changed. */
  static void read(Path file, Configuration conf, String remedy, Consumer<NamedCsvRecord> visitor)
      throws IOException {
    FileSystem fs = file.getFileSystem(conf);
    if (!fs.exists(file)) {
      return;
    }
    try (CsvReader<NamedCsvRecord> records =
        CsvReader.builder().ofNamedCsvRecord(new InputStreamReader(fs.open(file), UTF_8))) {
      records.forEach(visitor);
    } catch (CsvParseException
        | NoSuchElementException
        | NumberFormatException
        | DateTimeException foreign) {
      throw new BadInputException(
          UserPaths.show(file) + " is not as Meterflow wrote it. " + remedy, foreign);
    }
  }

  /** A cell's text as it was before it was written. */
  static String text(NamedCsvRecord row, String column) {
    String cell = row.getField(column);
    return cell.startsWith("'") ? GUARD.matcher(cell).replaceFirst("") : cell;
  }
}
