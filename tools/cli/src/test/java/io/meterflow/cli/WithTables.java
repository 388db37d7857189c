package io.meterflow.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test with tables of its own. */
abstract class WithTables {
  @TempDir Path folder;
  TestTables tables;

  @BeforeEach
  void openTables() throws Exception {
    tables = new TestTables(folder);
  }

  @AfterEach
  void closeTables() throws IOException {
    tables.close();
  }
}
