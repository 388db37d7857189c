package io.meterflow.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;

/**
 * A fleet whose figures can be worked out by hand, from 1 March to 14 April 2024. A home uses 10 L
 * in each hour from 06:00 to 22:00, and those of the north twice that in April.
 */
final class Village {
  static final String NAME = "<script>document.title='run'</script><!--<script>";
  static final String KEY = "</script><img src=x onerror=alert(1)>";

  /** A member that never reports. */
  static final String GHOST = "-it's $(echo x) `y` <b>";

  static final String NORTH = "0a1b2c3d-1111-4000-8000-000000000001";
  static final String SOUTH = "0a1b2c3d-2222-4000-8000-000000000002";

  private static final ZonedDateTime START =
      LocalDate.of(2024, 3, 1).atStartOfDay(ZoneId.of("Europe/Madrid"));

  private Village() {}

  /** N2 has a misread and N3 a silence. S3 leaks 5 L an hour from 5 April on. */
  static void write(Path folder) throws IOException {
    List<String> readings =
        new ArrayList<>(List.of("serial;time;register (L)", "N1;<b>late</b>;1"));
    List<String> forecasts = new ArrayList<>(List.of("serial;time;consumption (L)"));
    List<String> groups = new ArrayList<>(List.of("type;group;area;serial;zone;name"));
    for (String meter : List.of("N1", "N2", "N3", "S1", "S2", "S3")) {
      boolean north = meter.startsWith("N");
      groups.add("UTILITY;city;;" + meter + ";Europe/Madrid;" + (north ? "Riverside" : ""));
      groups.add("AREA;city;" + (north ? NORTH : SOUTH) + ";" + meter + ";Europe/Madrid;");
      int register = 5000;
      for (ZonedDateTime time = START;
          !time.isAfter(START.plusDays(45));
          time = time.plusHours(1)) {
        String stamp = time.toOffsetDateTime().toString();
        if (!(meter.equals("N3") && stamp.matches("2024-03-2[01].*"))) {
          boolean misread = meter.equals("N2") && stamp.startsWith("2024-03-10T12");
          readings.add(meter + ";" + stamp + ";" + (misread ? 10 * register : register));
        }
        boolean april = time.getMonthValue() == 4;
        register += time.getHour() < 6 || time.getHour() >= 22 ? 0 : north && april ? 20 : 10;
        register += meter.equals("S3") && april && time.getDayOfMonth() >= 5 ? 5 : 0;
        if (stamp.startsWith("2024-03-12")) {
          forecasts.add(meter + ";" + stamp + ";" + (north ? 12.3456 : 8));
        }
      }
    }
    groups.add("SET;" + KEY + ";;S3;Europe/Madrid;");
    groups.add("SET;empty;;" + GHOST + ";Europe/Madrid;");
    Files.write(folder.resolve("readings.csv"), readings);
    Files.write(folder.resolve("groups.csv"), groups);
    Files.write(folder.resolve("forecasts.csv"), forecasts);
    Files.write(folder.resolve("users.csv"), List.of("S3;j;first", "S3;k;" + NAME, "N1;a;ann"));
    Files.write(
        folder.resolve("group-forecasts.csv"),
        List.of(
            "group_type,group_key,area_key,bucket,forecast,low,high",
            "UTILITY,city,,2024-03-12T08:00,61.0368,50,75",
            "UTILITY,city,,2024-03-12T09:00,61.0368,52,77",
            "UTILITY,city,,2024-03-12T11:00,61.0368,,",
            "UTILITY,city,,2024-03-12T10:00,0.061,0.05,0.075"));
  }
}
