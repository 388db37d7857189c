package io.meterflow.results;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads back a file that Meterflow wrote, in either format. */
public interface ResultReader extends Closeable {
  /** Receives rows. */
  @FunctionalInterface
  interface Visitor {
    void visit(TextRow row) throws IOException;
  }

  /** Those of a CSV file are all text. */
  List<Column> columns();

  /** Null after the last. */
  @Nullable TextRow next() throws IOException;

  /** The file's name gives its format. */
  static ResultReader open(Path file, Configuration conf) throws IOException {
    return ResultFormat.of(file) == ResultFormat.CSV
        ? new CsvResultReader(file, conf)
        : new ParquetResultReader(file, conf);
  }

  /** Visits the rows of a file. One that does not exist has none. */
  static void forEach(Path file, Configuration conf, Visitor visitor) throws IOException {
    if (file.getFileSystem(conf).exists(file)) {
      try (ResultReader rows = open(file, conf)) {
        for (TextRow row = rows.next(); row != null; row = rows.next()) {
          visitor.visit(row);
        }
      }
    }
  }
}
