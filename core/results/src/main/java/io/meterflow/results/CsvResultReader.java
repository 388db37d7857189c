package io.meterflow.results;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.meterflow.runtime.output.CsvRows;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads a result file in CSV. Text comes without the apostrophe that keeps it from being run. */
final class CsvResultReader implements ResultReader {
  private final CsvReader<CsvRecord> file;
  private final Iterator<CsvRecord> records;
  private final List<String> names;

  CsvResultReader(Path path, Configuration conf) throws IOException {
    file = CsvReader.builder().ofCsvRecord(path.getFileSystem(conf).open(path));
    records = file.iterator();
    names = records.hasNext() ? records.next().getFields() : List.of();
  }

  @Override
  public List<Column> columns() {
    return names.stream().map(Column::text).toList();
  }

  @Override
  public @Nullable TextRow next() {
    return records.hasNext()
        ? new TextRow(names, records.next().getFields().stream().map(CsvRows::asGiven).toList())
        : null;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
