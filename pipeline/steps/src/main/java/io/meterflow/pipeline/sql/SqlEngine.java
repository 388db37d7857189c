package io.meterflow.pipeline.sql;

import io.meterflow.results.Column;
import java.util.stream.Collectors;

/** An SQL engine, and how it is told of a table. */
public enum SqlEngine {
  HIVE,
  TRINO,
  DUCKDB;

  /** The statements that declare a table in a folder, and find its months. */
  public String declare(SqlTable table, String schema, String folder) {
    String name = quoted(schema) + "." + quoted(table.label());
    String columns =
        table.columns().stream()
            .map(column -> "  " + quoted(column.name()) + " " + typeOf(column.type()))
            .collect(Collectors.joining(",\n"));
    String month = quoted(SqlTable.PARTITION) + " " + typeOf(Column.Type.TEXT);
    return switch (this) {
      case HIVE ->
          "CREATE EXTERNAL TABLE IF NOT EXISTS %s (\n%s)\nPARTITIONED BY (%s)\nSTORED AS PARQUET\nLOCATION %s;\nMSCK REPAIR TABLE %s;"
              .formatted(name, columns, month, text(folder), name);
      case TRINO ->
          "CREATE TABLE IF NOT EXISTS %s (\n%s,\n  %s)\nWITH (format = 'PARQUET', partitioned_by = ARRAY[%s], external_location = %s);\nCALL system.sync_partition_metadata(%s, %s, 'FULL');"
              .formatted(
                  name,
                  columns,
                  month,
                  text(SqlTable.PARTITION),
                  text(folder),
                  text(schema),
                  text(table.label()));
      case DUCKDB ->
          "CREATE OR REPLACE VIEW %s AS\nFROM read_parquet(%s, hive_partitioning = true, hive_types = {%s: VARCHAR});"
              .formatted(name, text(folder + "/*/*.parquet"), text(SqlTable.PARTITION));
    };
  }

  public String declare(String schema) {
    return "CREATE SCHEMA IF NOT EXISTS " + quoted(schema) + ";";
  }

  private String typeOf(Column.Type type) {
    return switch (type) {
      case TEXT, OPTIONAL_TEXT -> this == HIVE ? "STRING" : "VARCHAR";
      case NUMBER, OPTIONAL_NUMBER -> "DOUBLE";
      case WHOLE -> "INT";
      case DAY -> "DATE";
      case LOCAL_TIME, OPTIONAL_INSTANT -> "TIMESTAMP";
    };
  }

  private String quoted(String name) {
    String mark = this == HIVE ? "`" : "\"";
    return mark + name.replace(mark, mark + mark) + mark;
  }

  private String text(String text) {
    return "'"
        + (this == HIVE ? text.replace("\\", "\\\\").replace("'", "\\'") : text.replace("'", "''"))
        + "'";
  }
}
