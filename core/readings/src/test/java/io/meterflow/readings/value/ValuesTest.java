package io.meterflow.readings.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "12|POINT|12",
        "-0.25|POINT|-0.25",
        "+.5|POINT|0.5",
        "2e+05|POINT|200000",
        "1,5E-3|COMMA|0.0015",
        "1,234,567.5|POINT|1234567.5",
        "1.234,5|COMMA|1234.5",
        "1 234,5|COMMA|1234.5",
        "1'234.5|POINT|1234.5",
        "\u22123|POINT|-3",
        "0.300000000000000004440892|POINT|0.3",
        "1e-400|POINT|0"
      })
  void readsNumbers(String text, DecimalMark mark, double value) {
    assertThat(Amounts.toDouble(Amounts.parse(text, mark))).isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NaN",
        "Infinity",
        "-inf",
        "1e999",
        "1e15",
        "99999999999999999999",
        "1,5",
        "0,123",
        "1234,567",
        "1,2345",
        "1.2.3",
        "-",
        ".",
        "1e",
        "5 L",
        "0x10",
        "1d"
      })
  void rejectsWhatIsNoFiniteNumber(String text) {
    assertThat(Amounts.parse(text, DecimalMark.POINT)).isEqualTo(Amounts.INVALID);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2024-03-05T14:30:15Z|''|INSTANT|2024-03-05T14:30:15",
        "2024-03-05T14:30:15.0599+05:45|''|INSTANT|2024-03-05T08:45:15.0599",
        "2024-03-05 14:30-0800|''|INSTANT|2024-03-05T22:30",
        "2024-03-05 14:30:00 UTC|''|INSTANT|2024-03-05T14:30",
        "2024-03-05T14:30+01:00[Europe/Madrid]|''|INSTANT|2024-03-05T13:30",
        "1709649015|''|INSTANT|2024-03-05T14:30:15",
        "1709649015999|''|INSTANT|2024-03-05T14:30:15.999",
        "20240305T143015|''|WALL_TIME|2024-03-05T14:30:15",
        "202403051430|''|WALL_TIME|2024-03-05T14:30",
        "2024/3/5 9:05|''|WALL_TIME|2024-03-05T09:05",
        "2024-03-05 24:00|''|WALL_TIME|2024-03-06T00:00",
        "05.03.2024 14.30|day-first|WALL_TIME|2024-03-05T14:30",
        "3/5/24 12:30:15 AM|month-first|WALL_TIME|2024-03-05T00:30:15",
        "Tue, March 5, 2024 2:30 pm|''|WALL_TIME|2024-03-05T14:30",
        "05-MAR-24|''|DATE|2024-03-05T00:00",
        "2024030514|yyyyMMddHH|WALL_TIME|2024-03-05T14:00",
        "86400007|epoch-millis|INSTANT|1970-01-02T00:00:00.007",
        "1709649015.291|epoch-seconds|INSTANT|2024-03-05T14:30:15.291"
      })
  void readsTimes(String text, String format, StampParser.Kind kind, LocalDateTime time) {
    StampParser parser = StampParser.of(format);
    // The second time, the date is remembered.
    for (int pass = 0; pass < 2; pass++) {
      assertThat(parser.parse(text)).isEqualTo(kind);
      assertThat(parser.seconds()).isEqualTo(time.toEpochSecond(ZoneOffset.UTC));
      assertThat(parser.micros()).isEqualTo(time.get(ChronoField.MICRO_OF_SECOND));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2023-02-29",
        "2024-13-01",
        "2024-03-05 24:01",
        "2024-03-05 10:60",
        "2024-03-05 13:00 PM",
        "01/02/2024",
        "24-01-15",
        "2024-03-05T",
        "2024-03-05T14,5",
        "2024-03-05T14:30,5",
        "45356.5",
        "2024-03-05 10:00 XST",
        "2024-03-05 10:00+25",
        "today"
      })
  void rejectsTimesThatAreWrongOrOpen(String text) {
    assertThat(StampParser.of(StampParser.USUAL).parse(text))
        .isEqualTo(StampParser.Kind.UNREADABLE);
  }

  @Property(seed = "3", tries = 200)
  void wallClockAgreesWithJavaTime(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> zones = ZoneId.getAvailableZoneIds().stream().sorted().toList();
    ZoneId zone = ZoneId.of(zones.get(random.nextInt(zones.size())));
    ZoneOffsetTransition change =
        zone.getRules().previousTransition(Instant.ofEpochSecond(random.nextLong(1_900_000_000L)));
    LocalDateTime near =
        change == null ? LocalDateTime.of(2024, 1, 1, 0, 0) : change.getDateTimeBefore();
    WallClock clock = new WallClock(zone);
    for (int step = 0; step < 50; step++) {
      LocalDateTime wall = near.plusMinutes(15L * random.nextInt(-10, 10));
      assertThat(clock.toEpochSecond(wall.toEpochSecond(ZoneOffset.UTC)))
          .isEqualTo(wall.atZone(zone).toEpochSecond());
      assertThat(clock.kind())
          .isEqualTo(
              List.of(WallTime.SKIPPED, WallTime.PLAIN, WallTime.REPEATED)
                  .get(zone.getRules().getValidOffsets(wall).size()));
    }
  }
}
