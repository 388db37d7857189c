package io.meterflow.results;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Reads a result file in Parquet. */
final class ParquetResultReader implements ResultReader {
  private final ParquetFileReader file;
  private final MessageType schema;
  private final List<Column> columns;
  private final List<String> names;
  private @Nullable RecordReader<Group> records;
  private long leftInGroup;

  ParquetResultReader(Path path, Configuration conf) throws IOException {
    file = ParquetFileReader.open(HadoopInputFile.fromPath(path, conf));
    schema = file.getFileMetaData().getSchema();
    columns = ParquetRecords.columnsOf(schema);
    names = columns.stream().map(Column::name).toList();
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public @Nullable TextRow next() throws IOException {
    while (leftInGroup == 0) {
      PageReadStore pages = file.readNextRowGroup();
      if (pages == null) {
        return null;
      }
      leftInGroup = pages.getRowCount();
      records =
          new ColumnIOFactory()
              .getColumnIO(schema)
              .getRecordReader(pages, new GroupRecordConverter(schema));
    }
    leftInGroup--;
    Group row = requireNonNull(records).read();
    return new TextRow(
        names,
        IntStream.range(0, names.size())
            .mapToObj(at -> ParquetRecords.textOf(row, at, columns.get(at).type()))
            .toList());
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
