package io.meterflow.cli;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Reads Parquet with none of the code that wrote it. */
final class DuckDb {
  private DuckDb() {}

  static List<List<Object>> rows(Path parquet) throws SQLException {
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        PreparedStatement statement = duckdb.prepareStatement("FROM read_parquet(?)")) {
      statement.setString(1, parquet.toString());
      List<List<Object>> rows = new ArrayList<>();
      try (ResultSet found = statement.executeQuery()) {
        while (found.next()) {
          List<Object> row = new ArrayList<>();
          for (int column = 1; column <= found.getMetaData().getColumnCount(); column++) {
            row.add(found.getObject(column));
          }
          rows.add(row);
        }
      }
      return rows;
    }
  }
}
