package io.meterflow.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.ingest.Delivery;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.LocalDate;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.MD5Hash;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LandingTest {
  private static Root root(String defaultFs, String path) throws IOException {
    Configuration conf = new Configuration();
    conf.set("fs.defaultFS", defaultFs);
    return Root.of(Workflow.METER_DAILY, Settings.DEFAULTS.with("meterflow.root", path), conf);
  }

  @Test
  void filesAreReadInNaturalOrderAndKeepTheFingerprintThatReceiptsHave(@TempDir Path folder)
      throws IOException {
    Path readings = Files.createDirectories(folder.resolve("landing/2024/05/02/readings"));
    for (String name : List.of("d9.csv", "d10.csv")) {
      Files.setLastModifiedTime(
          Files.writeString(readings.resolve(name), "abc"), FileTime.fromMillis(5000));
    }
    Landing landing = new Landing(root("file:///", folder.toString()), LocalDate.of(2024, 5, 2));

    Delivery delivery = landing.deliveries(Settings.DEFAULTS).get(0);

    assertThat(delivery.files())
        .map(file -> file.getPath().getName())
        .containsExactly("d9.csv", "d10.csv");
    assertThat(delivery.fingerprint())
        .isEqualTo(MD5Hash.digest("/readings/d10.csv 3 5000\n/readings/d9.csv 3 5000").toString());
  }

  @Test
  void aFolderThatHasOnlyLostFilesIsNoNewDelivery(@TempDir Path folder) throws IOException {
    Path readings = Files.createDirectories(folder.resolve("landing/2024/05/02/readings"));
    Path file = Files.writeString(readings.resolve("left.csv"), "abc");
    Path flag = Files.createFile(readings.resolveSibling("_SUCCESS"));
    Files.setLastModifiedTime(file, FileTime.fromMillis(5000));
    Files.setLastModifiedTime(flag, FileTime.fromMillis(3000));
    Landing landing = new Landing(root("file:///", folder.toString()), LocalDate.of(2024, 5, 2));
    Delivery delivery = landing.deliveries(Settings.DEFAULTS).get(0);

    landing.requireDeliveredSince(delivery, 4000);
    assertThatThrownBy(() -> landing.requireDeliveredSince(delivery, 6000))
        .hasMessageContainingAll("02/readings were removed", "write its _SUCCESS again");
    Files.setLastModifiedTime(flag, FileTime.fromMillis(7000));
    landing.requireDeliveredSince(delivery, 6000);
  }

  @ParameterizedTest
  @CsvSource({
    "viewfs://mounts, /meterflow, viewfs",
    "file:///, viewfs://mounts/meterflow, viewfs",
    "file:///, store://bucket/meterflow, store"
  })
  void aRootNeedsRenamesOfOneStep(String defaultFs, String path, String scheme) {
    assertThatThrownBy(() -> root(defaultFs, path))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("meterflow.root", "is on " + scheme, "on HDFS");
  }
}
