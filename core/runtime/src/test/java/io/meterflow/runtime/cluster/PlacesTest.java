package io.meterflow.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class PlacesTest {
  private static String placeOn(String defaultFileSystem) throws IOException {
    Settings cluster = Settings.DEFAULTS.with("fs.defaultFS", defaultFileSystem);
    return new Places(new Configuration(), cluster).input("hdfs:///in/a.csv");
  }

  @Test
  void aPathWithNoHostIsOnTheClustersDefaultFileSystem() throws IOException {
    assertThat(placeOn("hdfs://localhost:1")).isEqualTo("hdfs://localhost:1/in/a.csv");
    assertThat(placeOn("viewfs://mounts")).isEqualTo("viewfs://mounts/in/a.csv");
    assertThat(placeOn("viewfs:///")).isEqualTo("viewfs:///in/a.csv");
    assertThatThrownBy(() -> placeOn("other://bucket")).hasMessageContaining("names no NameNode");
  }
}
