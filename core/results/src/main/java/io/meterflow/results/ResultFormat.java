package io.meterflow.results;

import io.meterflow.runtime.output.CsvRows;
import io.meterflow.runtime.output.Parts;
import io.meterflow.runtime.output.Rows;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The formats of result files. This names no class of Parquet, so a CSV run loads none. */
public enum ResultFormat {
  CSV,
  PARQUET;

  /** That of a file that Meterflow wrote. */
  public static ResultFormat of(Path file) {
    return file.getName().endsWith(PARQUET.fileName("")) ? PARQUET : CSV;
  }

  public String fileName(String stem) {
    return stem + "." + name().toLowerCase(Locale.ROOT);
  }

  public Rows create(Path file, List<Column> columns, Configuration conf) throws IOException {
    return createPart(file, columns, conf, true);
  }

  /** Starts one task's part of a file, for {@link #join}. */
  public Rows createPart(Path part, List<Column> columns, Configuration conf, boolean first)
      throws IOException {
    if (this == PARQUET) {
      return new ParquetRows(part, columns, conf);
    }
    CsvRows rows = new CsvRows(part.getFileSystem(conf).create(part));
    return first ? rows.header(columns.stream().map(Column::name).toList()) : rows;
  }

  /** Joins the parts in a folder whose names start with the target's. */
  public void join(Path folder, List<Column> columns, Path target, Configuration conf)
      throws IOException {
    FileSystem fs = folder.getFileSystem(conf);
    if (this == PARQUET) {
      ParquetRows.join(Parts.list(fs, folder, target.getName()), columns, target, conf);
    } else {
      Parts.join(fs, folder, target.getName(), target);
    }
  }

  /** A class of each jar that tasks need for this format and a cluster does not have. */
  public List<Class<?>> libraries() {
    return this == PARQUET ? ParquetRows.libraries() : List.of();
  }
}
