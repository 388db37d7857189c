package io.meterflow.readings.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ZoneNamesTest {
  @TempDir Path folder;

  /** Noon under a short name: in the time, in a column of zones, and in a pattern. */
  private List<String> read(int form, String name, String zone) throws IOException {
    return Parsed.of(
            folder,
            form == 1
                ? "time,zone,usage\n2024-01-14 12:00," + name + ",7"
                : "time,usage\n2024-01-14 12:00 " + name + ",7",
            "meterflow.zone=" + zone,
            "input.time.format=" + (form == 2 ? "yyyy-MM-dd HH:mm z" : ""))
        .clean();
  }

  @ParameterizedTest
  @CsvSource({
    "CST,Asia/Shanghai,04:00",
    "CST,+08:00,04:00",
    "CST,America/Chicago,18:00",
    "CST,America/New_York,18:00",
    "CST,America/Havana,17:00",
    "IST,Asia/Kolkata,06:30",
    "IST,Asia/Jerusalem,10:00",
    "BST,Asia/Dhaka,06:00",
    "BST,UTC,11:00",
    "EST,Australia/Brisbane,02:00",
    "EST,UTC,17:00"
  })
  void aShortNameMeansWhatItDoesInTheZone(String name, String zone, String utc) throws IOException {
    for (int form = 0; form < 3; form++) {
      assertThat(read(form, name, zone)).containsExactly("M 2024-01-14T" + utc + ":00Z 7.0");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aNameThatTheZoneDoesNotSettleIsRefused(int form) {
    assertThatThrownBy(() -> read(form, "CST", "UTC"))
        .hasMessageContainingAll("CST in ", "M.csv", "input.time.zone");
  }
}
