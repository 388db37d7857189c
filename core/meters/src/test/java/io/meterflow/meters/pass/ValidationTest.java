package io.meterflow.meters.pass;

import static io.meterflow.meters.pass.Meter.DAY;
import static io.meterflow.meters.pass.Meter.HOUR;
import static io.meterflow.meters.pass.Meter.START;
import static io.meterflow.meters.pass.Meter.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.meters.Quality;
import io.meterflow.meters.Scale;
import io.meterflow.meters.Series;
import io.meterflow.meters.validation.Finding;
import io.meterflow.meters.validation.Validated;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidationTest {
  private static String findings(Validated values) {
    return values.notes().stream()
        .filter(note -> note.finding().isListed())
        .map(note -> note.finding() + "@" + values.series().indexOf(note.time()))
        .collect(Collectors.joining(" "));
  }

  private static void assertFinds(Series series, double total, String findings) {
    Validated values = Meter.validate(series);
    assertThat(findings(values)).isEqualTo(findings);
    assertThat(Meter.total(values)).isEqualTo(total);
  }

  @ParameterizedTest
  @CsvSource({
    // Misreads, wherever they stand.
    "1,   500 499 503,                              3,     DIP@1",
    "1,   100 101 9000 102 103,                     3,     SPIKE@2",
    "1,   100 101 400 102 103,                      3,     SPIKE@2",
    "1,   100 9000 101 9001 102 9003 103 9004 104,  4,     SPIKE@1 SPIKE@3 SPIKE@5 SPIKE@7",
    "1,   905100 5103 5105 5108,                    5,     SPIKE@0",
    "1,   510 5103 5105 5108,                       5,     DIP@0",
    "1,   5100 5103 5105 51080,                     5,     SPIKE@3",
    "1,   5100 5103 5105 0 0,                       5,     DIP@3 DIP@4",
    "1,   5100 5103 5105 510,                       5,     DIP@3",
    "1,   0 0 51005 51008 51010,                    5,     DIP@0 DIP@1",
    "1,   90000 5103 5105 5108 90004 5110 5111,     8,     SPIKE@0 SPIKE@4",
    "1,   5103 90000 90001 5105 5108 5110,          7,     SPIKE@1 SPIKE@2",
    "720, 1000 1030 10600 1090 1120,                120,   SPIKE@2",
    "720, 109 139 169 1990,                         60,    SPIKE@3",
    "720, 100 104 0 0 0 0 0 0 130,                  30,    DIP@2 DIP@3 DIP@4 DIP@5 DIP@6 DIP@7",
    // Error codes, and registers that only look like one.
    "1,   -1 5100 5103,                             3,     ERROR_CODE@0",
    "720, 50 52 16777.215 16777.215 16777.215 16777.215 16777.215 60, 10, ERROR_CODE@2 ERROR_CODE@3"
        + " ERROR_CODE@4 ERROR_CODE@5 ERROR_CODE@6",
    "1,   65530 65535 65539,                        9,     ''",
    // Changes of level.
    "1,   5000 5010 7 12,                           22,    NEW_METER@2",
    "1,   5000 5010 0 0 4 12,                       22,    NEW_METER@2",
    "1,   100 103 105 84000 84003,                  8,     SWAP@3",
    "1,   9000 9003 9005 4000 4003,                 8,     SWAP@3",
    "1,   9000 9003 9005 4000 4003 40050 4008 4009, 14,    SWAP@3 SPIKE@5",
    "1,   99970 99980 99991 2 12,                   42,    WRAP@3",
    "1,   99970 99980 99991 2,                      32,    WRAP@3",
    "1,   65510 65520 65531 4 14,                   40,    WRAP@3",
    "6,   1 4 8 10 1 5 9 12 2 4 7 11,               32,    RESTART@4 RESTART@8",
    "6,   1 4 8 10 1 5 9 12,                        21,    NEW_METER@4",
    // Net meters.
    "24,  5000 4990 4982 4995 5006 4999 5010,       10,    BACKWARDS@1",
    "24,  40 28 12 3 -9 -20 -32,                    -72,   BACKWARDS@1",
    "24,  4 -1 -7 -3 2 -5,                          -9,    BACKWARDS@1",
    "24,  5000 4990 4982 4995 0 4999 4990,          -10,   BACKWARDS@1 DIP@4",
    // Real consumption.
    "1,   5100 5103 5105 7105 7108,                 2008,  ''",
    "1,   5100 5103 5105 7105,                      2005,  ''",
    "1,   100 103 105 108 9108 18108 18110,         18010, ''",
    "24,  120 120 120 120 120 120 420 700 1010,     890,   ''",
    "1,   20000001.2 20000001.3 20000003,           1.8,   ''",
    "8760, 0 350,                                   350,   ''",
  })
  void judgesRegisters(int hours, String registers, double total, String findings) {
    assertFinds(Meter.registers(START, hours * HOUR, numbers(registers)), total, findings);
  }

  @ParameterizedTest
  @CsvSource({
    "0.02 0.03 0 16777.215 0.04,           0.09,   ERROR_CODE@3",
    "2 3 -999 -999 3,                      8,      ERROR_CODE@2 ERROR_CODE@3",
    "9999999 2 3 4294967295,               5,      ERROR_CODE@0 ERROR_CODE@3",
    "2 3 2 905118 3,                       10,     IMPLAUSIBLE@3",
    "64.2 65.535 66,                       195.735, ''",
    "-1200 -999 300,                       -1899,  ''",
    "0 0 0 1 0 2000 0 1 1,                 2003,   ''",
  })
  void judgesStatedConsumption(String amounts, double total, String findings) {
    assertFinds(Meter.stated(START, HOUR, numbers(amounts)), total, findings);
  }

  @Test
  void aMisreadAfterASilenceIsSetAsideAndTheSilenceCounts() {
    Series series = Meter.registers(START, HOUR, 5100, 5103, 5105);
    series.add(START + 11 * DAY, 905_400, Double.NaN);
    assertFinds(series, 5, "SPIKE@3");

    series.add(START + 11 * DAY + HOUR, 5403, Double.NaN);
    series.add(START + 11 * DAY + 2 * HOUR, 5405, Double.NaN);
    assertFinds(series, 305, "SPIKE@3");
  }

  @Test
  void aSwapCountsWhatTheFileStatesUnlessThatIsTheJumpItself() {
    for (double stated : List.of(31.0, 6470.0)) {
      Series series = new Series();
      series.add(START, 1000, 30);
      series.add(START + 30 * DAY, 1030, 30);
      series.add(START + 60 * DAY, 7500, stated);
      series.add(START + 90 * DAY, 7530, 30);
      assertFinds(series, stated == 31 ? 121 : 90, "SWAP@2");
    }
  }

  @Test
  void aFirstDifferenceThatCameFromAMisreadDoesNotCount() {
    Series series = Meter.registers(START, HOUR, 207_814, 207_851, 207_886, 207_900);
    series.setDifference(0, -248_203);
    assertFinds(series, 86, "");
    series.setDifference(0, 9421);
    assertFinds(series, 9507, "");
  }

  @Test
  void aDeclaredCapacityWrapsOnlyWhereTheMeterCouldHaveReachedIt() {
    for (double level : List.of(49_990.0, 30_000.0)) {
      Series series = Meter.registers(START, HOUR, level - 16, level - 8, level, 6, 14);
      series.setScale(0, 5, new Scale("", 1, 50_000));
      assertFinds(series, level > 40_000 ? 40 : 30, level > 40_000 ? "WRAP@3" : "NEW_METER@3");
    }
  }

  @Test
  void anErrorCodeIsKnownWhateverTheScale() {
    Series series = Meter.stated(START, HOUR, 20, 30, 65_535, 40);
    series.setScale(0, 4, new Scale("", 0.25, Double.NaN));
    assertFinds(series, 22.5, "ERROR_CODE@2");
  }

  @Test
  void aValueAYearFromAllOthersHasAWrongDate() {
    Series series = Meter.stated(0, HOUR, 5);
    IntStream.range(0, 6).forEach(hour -> series.add(START + hour * HOUR, Double.NaN, 2));
    series.add(START + 400 * DAY, Double.NaN, 7);
    assertFinds(series, 12, "WRONG_DATE@0 WRONG_DATE@7");
  }

  @Test
  void aFewRegistersThatDoNotFitTheirFarDateAreSetAside() {
    Series series = Meter.registers(START, HOUR, 5100, 5103, 5110, 5113, 5115, 5120);
    series.add(START + 60 * DAY, 5105, Double.NaN);
    series.add(START + 60 * DAY + HOUR, 5108, Double.NaN);
    assertFinds(series, 20, "WRONG_DATE@6 WRONG_DATE@7");
  }

  @Test
  void aClockThatStaysResetForADayIsSetAside() {
    Series series = new Series();
    IntStream.range(0, 24).forEach(hour -> series.add(hour * HOUR, 1200 + hour, Double.NaN));
    IntStream.range(0, 400)
        .filter(hour -> hour < 200 || hour >= 224)
        .forEach(hour -> series.add(START + hour * HOUR, 1000 + hour, Double.NaN));
    Validated values = Meter.validate(series);
    assertThat(values.notes()).hasSize(24).allMatch(note -> note.finding() == Finding.WRONG_DATE);
    assertThat(Meter.total(values)).isEqualTo(399);
  }

  @Test
  void anEstimatedRegisterGivesWayToALowerActualOne() {
    Series series = Meter.registers(START, 30 * DAY, 1000, 1030, 1100, 1090, 1130);
    series.set(Series.Attribute.QUALITY, 2, Quality.ESTIMATED.ordinal());
    assertFinds(series, 130, "SPIKE@2");
  }

  @Test
  void aDifferenceFromDaiadsTablesCountsWhereItsRegisterIsAlways0() {
    Series series = Meter.registers(START, HOUR, 0, 0, 0);
    for (int at = 0; at < series.size(); at++) {
      series.setDifference(at, 2.5);
      series.set(Series.Attribute.BOOKED, at, 1);
    }
    assertFinds(series, 7.5, "");
  }

  @Test
  void statedDifferencesBetweenRegistersAreNotCountedTwice() {
    Series series = new Series();
    series.add(0, 100, 3);
    series.add(HOUR, Double.NaN, 5);
    series.add(2 * HOUR, 112, 99);
    assertFinds(series, 15, "");
  }

  @Property(seed = "1", tries = 300)
  void isolatedFaultsNeverChangeTheTotal(@ForAll long seed) {
    Random random = new Random(seed);
    Series series = new Series();
    long first = 10_000L + random.nextInt(1_000_000);
    long level = first;
    for (int reading = 0; reading < 101; reading++) {
      level += reading == 0 ? 0 : random.nextInt(50);
      boolean fault = reading % 10 == 5 && random.nextBoolean();
      long shown = !fault ? level : random.nextBoolean() ? random.nextInt(5000) : level + 1_000_000;
      series.add(reading * HOUR, shown / 100.0, Double.NaN);
    }
    assertThat(Meter.total(Meter.validate(series)))
        .as("%s", Meter.validate(series).notes())
        .isEqualTo((level - first) / 100.0);
  }

  @Test
  void aLongPeriodAmongHoursIsJudgedByItsLength() {
    Series series = new Series();
    series.add(START, Double.NaN, 228.000001);
    series.set(Series.Attribute.PERIOD, 0, 19 * 24 * HOUR);
    for (int hour = 0; hour < 24; hour++) {
      series.add(START + (19 * 24 + hour) * HOUR, Double.NaN, 0.5);
    }
    assertFinds(series, 240.000001, "");
  }

  @ParameterizedTest
  @CsvSource({
    "kWh, 12000 12001 12002 12003 14504 14505 14506, 5,    SWAP@4",
    "kWh, 12000 12000 12000 12000 14500 14500 14500, 0,    SWAP@4",
    "kWh, 12000 12001 12002 12003 12203 12204 12205, 205,  ''",
    "kWh, 9000 9900 10700 11800 12600 13500 14400,   5400, ''",
    "kWh, 0 2500,                                    2500, ''",
    "m3,  800 800 801 801 1201 1201 1202,            2,    SWAP@4",
    "MWh, 80 80 80 80 81 81 81,                      1,    ''",
    "L,   12000 12001 12002 12003 14504 14505 14506, 2506, ''"
  })
  void aBurstIsNoLargerForShowingOnACoarseDial(
      String unit, String registers, double total, String findings) {
    Series series = Meter.registers(Meter.START, Meter.HOUR, Meter.numbers(registers));
    series.setScale(0, series.size(), new Scale(unit, 1, Double.NaN));
    assertFinds(series, total, findings);
  }
}
