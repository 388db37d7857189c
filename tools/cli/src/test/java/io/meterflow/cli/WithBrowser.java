package io.meterflow.cli;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One browser and one folder for all tests of a class. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WithBrowser {
  Browser page;
  Path folder;

  @BeforeAll
  void startBrowser(@TempDir Path shared) {
    folder = shared;
    page = new Browser();
  }

  @AfterEach
  void assertNoErrors() {
    page.assertNoErrors();
  }

  @AfterAll
  void stopBrowser() {
    if (page != null) {
      page.close();
    }
  }

  /** Returns the output folder. */
  Path aggregate(String name, Object... options) {
    Path out = folder.resolve(name);
    Shell.inThisProcess(
            Stream.concat(Stream.of("aggregate", "--out", out), Stream.of(options)).toArray())
        .succeeded();
    return out;
  }
}
