package io.meterflow.pipeline.sql;

import io.meterflow.meters.Granularity;
import io.meterflow.pipeline.Root;
import io.meterflow.results.AlertList;
import io.meterflow.results.Column;
import io.meterflow.results.MeterRows;
import io.meterflow.results.ResultFile;
import io.meterflow.results.ResultFormat;
import io.meterflow.results.TextRow;
import io.meterflow.runtime.DraftFile;
import io.meterflow.runtime.output.Rows;
import java.io.IOException;
import java.time.YearMonth;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** A folder of Parquet files that has each current row of one kind once, partitioned by month. */
public enum SqlTable {
  AGGREGATES("aggregates", ResultFile.AGGREGATES.columns()),
  BALANCES("balance", ResultFile.BALANCE.columns()),
  ALERTS("alerts", AlertList.COLUMNS),
  METER_DAYS("meter-days", MeterRows.columns(Granularity.DAY));

  /** The column that the names of the subfolders give, as in month=2024-03. */
  public static final String PARTITION = "month";

  private final String exported;

  @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
  private final List<Column> columns;

  SqlTable(String exported, List<Column> columns) {
    this.exported = exported;
    this.columns = columns.stream().map(SqlTable::typed).toList();
  }

  private static Column typed(Column column) {
    return new Column(
        column.name(),
        switch (column.name()) {
          case "day" -> Column.Type.DAY;
          case "bucket" -> Column.Type.LOCAL_TIME;
          case "since", "until" -> Column.Type.OPTIONAL_INSTANT;
          case "area_key" -> Column.Type.OPTIONAL_TEXT;
          default -> column.type();
        });
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public List<Column> columns() {
    return columns;
  }

  /** The file of an export that has its rows. */
  public Path in(Path export, ResultFormat format) {
    return new Path(export, format.fileName(exported));
  }

  public Path folder(Root root) {
    return new Path(root.tables(), label());
  }

  Path file(Root root, YearMonth month, String stem) {
    return new Path(
        folder(root), PARTITION + "=" + month + "/" + ResultFormat.PARQUET.fileName(stem));
  }

  /** Writes or replaces one of its files in one step. */
  void write(Path file, Collection<TextRow> rows, Configuration conf) throws IOException {
    try (DraftFile draft = new DraftFile(file.getFileSystem(conf), file)) {
      try (Rows out = ResultFormat.PARQUET.create(draft.path(), columns, conf)) {
        for (TextRow row : rows) {
          row.writeTo(out, columns);
        }
      }
      draft.publish();
    }
  }
}
