package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** Runs a SQL script in DuckDB, in the working folder and with extension downloads off. */
public final class DuckDbPeer {
  private DuckDbPeer() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    Properties options = new Properties();
    options.setProperty("autoinstall_known_extensions", "false");
    options.setProperty("autoload_known_extensions", "false");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", options);
        Statement statement = duckDb.createStatement()) {
      statement.execute(Files.readString(Path.of(arguments[0])));
    }
  }
}
