package io.meterflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Files that say what their values are. A slash and a space end a line, two slashes a file, and @
 * stands for 2024-05-14.
 */
class MeaningsTest extends WithFiles {
  private Run read(String text, String settings) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String file : text.split("//", -1)) {
      files.add(
          write("m" + files.size() + ".csv", file.replace("@", "2024-05-14").split("/ ", -1)));
    }
    return Run.of(
        folder.resolve("out"),
        "--readings",
        files,
        "--zone",
        "Europe/Madrid",
        "--meter-days",
        settings == null ? List.of() : List.of(settings.split(" ", -1)));
  }

  /** The years' sum, export and unit. */
  private static String totals(Run run) throws IOException {
    return run.records("aggregates.csv").stream()
        .filter(row -> row.getField("granularity").equals("YEAR"))
        .map(
            row ->
                (row.getField("sum") + " " + row.getField("export") + " " + row.getField("unit"))
                    .strip())
        .collect(Collectors.joining("; "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          # Units
          4 0 kWh   || time,Usage (kW)/ @ 00:00,4/ @ 00:15,4/ @ 00:30,4/ @ 00:45,4
          16 0      | input.scale=1 | time,Usage (kW)/ @ 00:00,4/ @ 00:15,4/ @ 00:30,4/ @ 00:45,4
          1800 0 L  | input.unit=L/s | time,usage/ @ 00:00,1/ @ 00:15,1
          5 0 kWh   || time,kW/ @ 00:00,4/ @ 00:15,4/ @ 00:30,4/ @ 05:00,4/ @ 05:15,4
          3.5 0 kWh || time,kW/ @ 00:00,1/ @ 01:00,1/ @ 01:30,1/ @ 03:00,1/ @ 04:00,1/ @ 04:30,1/ @ 05:30,1
          2 0 kWh   || start,end,kW/ @ 00:00,@ 00:59,1/ @ 01:00,@ 01:59,1
          1.5 0 kWh || serial,time,usage,unit/ A,@ 00:00,1,kWh/ B,@ 00:00,500,Wh
          1.5 0 m3  || serial,time,usage/ A,@ 00:00,1 m3/ A,@ 01:00,500 L
          1500 0 L  | meterflow.unit=L | serial,time,usage,unit/ A,@ 00:00,1,m3/ A,@ 00:00,9,kWh/ B,@ 00:00,500,l
          1 0 kWh   || serial,time,value,unit/ A,@ 00:00,1,kWh/ A,@ 00:00,9,kVArh/ A,@ 00:00,230,V
          9 0 kvarh | meterflow.unit=kvarh | serial,time,value,unit/ A,@ 00:00,1,kWh/ A,@ 00:00,9,kVArh
          3 0 Wh    || Unit,Wh/ ,/ time,value/ @ 00:00,1/ @ 01:00,2
          30 0 L    | meterflow.unit=L | time,Reading (m3),Usage (L)/ @ 00:00,512.010,10/ @ 01:00,512.030,20
          160 0     || time,register,usage,multiplier/ @ 00:00,100,40,40/ @ 01:00,103,120,40
          3 0 kWh   | input.supply=gas | type,time,kWh/ Electricity,@ 00:00,1/ Gas,@ 00:00,3
          1.6 0 kWh | input.unit=Wh | serial,time,usage/ A,@ 00:00,500/ A,@ 01:00,300//serial,time,kWh/ A,@ 02:00,0.5/ A,@ 03:00,0.3
          1600 0 Wh | meterflow.unit=Wh | serial,time,usage/ A,@ 00:00,500/ A,@ 01:00,300//serial,time,kWh/ A,@ 02:00,0.5/ A,@ 03:00,0.3
          600.8 0 kWh || serial,month,usage/ A,2024-03,300/ A,2024-04,300//serial,time,kWh/ A,@ 02:00,0.5/ A,@ 03:00,0.3
          # Channels
          3 0       || type,time,usage/ Consumption,@ 00:00,1/ Controlled Load,@ 00:00,2
          1 2       || time,channel,usage/ @ 00:00,AI,1/ @ 00:00,AE,2/ @ 00:00,RI,4
          1 2 kWh   || Zeit;Bezug (kWh);Lieferung (kWh)/ @ 00:00;1;2
          3 4 kWh   || Zeit;Bezug (kWh);Einspeisung (kWh)/ @ 00:00;1;-4/ @ 01:00;2;0
          3 4       || time,net/ @ 00:00,3/ @ 01:00,-4
          3 4       || time,import,export,net,generation/ @ 00:00,3,0,3,1/ @ 01:00,0,4,-4,9
          3 4       || time,consumption,generation,net/ @ 00:00,3,0,3/ @ 01:00,0,4,-4
          7 2       || time,obis,value/ @ 00:00,1.8.1,100/ @ 00:00,1.8.2,200/ @ 00:00,1.8.0,300/ @ 00:00,2.8.0,50/ @ 01:00,1.8.1,103/ @ 01:00,1.8.2,204/ @ 01:00,1.8.0,307/ @ 01:00,2.8.0,52
          3 1       || nmi,suffix,time,usage/ A,E1,@ 00:00,1/ A,E2,@ 00:00,2/ A,B1,@ 00:00,1/ A,Q1,@ 00:00,9
          10 0 kWh  || time,Peak kWh,Off-peak kWh,Total kWh/ @ 00:00,1,2,3/ @ 01:00,3,4,7
          10 0      || time,peak,off-peak,total/ @ 00:00,1,2,0.9/ @ 01:00,3,4,2.1
          6 0 kWh   || time,Phase A kWh,Phase B kWh,Phase C kWh/ @ 00:00,1,2,3
          9 0       || time,tariff,register/ @ 00:00,low,100/ @ 01:00,high,103/ @ 02:00,high,105/ @ 03:00,low,109
          4 0       || serial,time,usage,tariff/ A,@ 00:00,1,low/ A,@ 01:00,3,high//serial,time,usage/ A,@ 00:00,1/ A,@ 01:00,3
          1 2       | input.export-channels=2 | time,channel,usage/ @ 00:00,1,1/ @ 00:00,2,2
          3 0       | input.export-channels=none | time,channel,usage/ @ 00:00,1,1/ @ 00:00,2,2
          1 2 kWh   | input.export-channels=2 | time,Channel 1 (kWh),Channel 2 (kWh)/ @ 00:00,1,2
          1 2       | input.export-channels=2 input.column.serial=meter+channel | meter,time,channel,usage/ A,@ 00:00,1,1/ A,@ 00:00,2,2
          3 0       || serial,time,channel,usage/ A,@ 00:00,1,1/ B,@ 00:00,2,2
          3 0       || time,tariff,usage/ @ 00:00,A,1/ @ 00:00,B,2
          3 0       || time,channel,direction,usage/ @ 00:00,1,import,1/ @ 00:00,2,import,2
          # Totals
          3 0       || serial,time,usage/ A,@,1/ B,@,2/ All meters,@,3/ Average,,1.5
          6 0       || time,usage/ @ 00:00,2/ @ 01:00,4/ ,6
          6 0       || time,usage/ @ 00:00,2/ @ 01:00,4/ / These figures are not a bill.
          9 0       || serial,time,usage/ A,@ 00:00,2/ A,@ 01:00,4//serial,time,usage/ A,@,9
          9 0       || serial,time,usage/ A,@,9//serial,time,usage/ A,@ 00:00,2/ A,@ 01:00,4
          7 0       || time,usage/ @,1/ @ 01:00,2/ @ 02:00,4
          2 0 kWh   || serial,time,kWh/ A,@ 00:00,1/ A,@ 12:00,1//serial,time,Wh/ A,@,2000
          # Registers and consumption
          30 0      || Meter,From,To,Previous Reading,Current Reading/ A,2024-01-01,2024-02-01,1000,1010/ A,2024-02-01,2024-03-01,1010,1030
          3 0       || start,end,usage,meter reading/ @ 00:00,@ 01:00,1,0/ @ 01:00,@ 02:00,2,0
          3 0       || time,type,usage/ @ 00:00,Actual,1/ @ 01:00,Actual,2/ @ 02:00,Forecast,9
          18 0      || No.,time,Alder,Birch,Cedar/ 1,@ 00:00,1,1,4/ 2,@ 01:00,1,1,4/ 3,@ 02:00,1,1,4
          14 0      || time,volume/ @ 00:00,0/ @ 01:00,5/ @ 02:00,0/ @ 03:00,5/ @ 04:00,0/ @ 05:00,4
          10 0      || time,volume/ @ 02:00,0/ @ 00:00,100/ @ 03:00,107/ @ 01:00,105/ @ 04:00,0/ @ 05:00,110
          9 0 kWh   || time,kWh/ @ 00:00,15000/ @ 01:00,15004/ @ 02:00,15009
          4 0 m3    || Date,Index de début (m3),Index de fin (m3),Volume (m3)/ @,100,102,2/ 2024-05-15,102,104,2
          2 0 kWh   || time,Cost,Temperature,Forecast (kWh),Verbruik (kWh)/ @ 00:00,5,6,7,2
          2 0       || Service,Account,time,usage,Estimated?/ Water,77,@ 00:00,2,N/ Water,77,@ 01:00,unavailable,N
          """)
  void totalsWhatTheFileSays(String expected, String settings, String text) throws IOException {
    Run run = read(text, settings);
    assertThat(totals(run)).isEqualTo(expected);
    List<Integer> counts = run.counts();
    assertThat(counts.stream().skip(1).mapToInt(count -> count).sum()).isEqualTo(counts.get(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @T23:00=7 | end time,usage/ 2024-05-15 00:00,7
          @T23:00=7 | date,time,usage/ @,24:00,7
          @T23:00=7 | Datum;Uhrzeit;Verbrauch/ @;23:30;1/ @;23:45;2/ @;00:00;4
          @T10:00=7 | Bill start,Bill end,time,usage/ 2024-05-01,2024-05-31,@ 10:00,3/ 2024-05-01,2024-05-31,@ 10:30,4
          @T12:00=7 | time (UTC),usage/ @ 10:00,7
          @T16:00=7 | time,zone,usage/ @ 10:00,EDT,7
          @T11:00=7 | time (UTC+1),usage/ @ 10:00,7
          @T00:00=7 | Fecha;Hora;Consumo/ @;1;7
          @T01:00=7 | date,settlement period,usage/ @,3,7
          @T00:00=7 | date,hour,usage/ @,0,7
          @T10:00=7 | year,month,day,time,usage/ 2024,5,14,10:00,7
          @T10:00=7 | Datum;Zeitraum;Verbrauch/ 14.05.2024;10:00 - 10:15;7
          @T10:00=7 | period,usage/ @ 10:00-10:15,3/ @ 10:15-10:30,4
          @T10:00=7 | x;Consommation/ mardi 14 mai 2024 10h00;7
          @T10:00=7 | x;Consumo/ 14 de mayo de 2024 10:00;7
          @T10:00=7 | date,usage/ 45426.41667,7
          @T10:00=7 | installed,time,usage/ 2019-01-01,@ 10:00,7
          """)
  void booksAtTheHourThatTheFileMeans(String expected, String text) throws IOException {
    assertThat(read(text, null).sums("HOUR"))
        .filteredOn(sum -> !sum.endsWith("=0"))
        .containsExactly(expected.replace("@", "2024-05-14"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          meterflow.unit=        | time,Usage (kWh),Gas (m3)/ @ 00:00,1,2
          input.supply=          | type,time,kWh/ Electricity,@ 00:00,1/ Gas,@ 00:00,3
          meterflow.unit=        | time,kWh/ @ 00:00,1//time,Wh/ @ 00:00,1//time,usage/ @ 00:00,1
          'Annex (kWh)'          | time,Main consumption (kWh),Annex (kWh)/ @ 00:00,1,2
          776 days               | start,end,usage/ 2021-01-01 00:00,2024-01-01 00:00,3000
          776 days               | time,duration,usage/ 2021-01-01 00:00,P3Y,3000
          input.column.quality=status | time,usage,status/ @ 00:00,2,A/ @ 01:00,0,N
          input.column.quality=flag | time,usage,flag/ @ 00:00,2,N/ @ 01:00,9,F
          input.export-channels  | time,channel,usage/ @ 00:00,1,1/ @ 00:00,2,2
          input.export-channels  | time,channel,usage/ @ 00:00,E1,1/ @ 00:00,X,2
          input.export-channels  | time,Channel 1 (kWh),Channel 2 (kWh)/ @ 00:00,1,2
          input.unit             | serial,time,usage/ A,@ 00:00,500/ A,@ 01:00,300//serial,time,kWh/ A,@ 02:00,0.5/ A,@ 03:00,0.3
          input.unit             | serial,time,register/ A,@ 00:00,5.1/ A,@ 01:00,5.2//serial,time,register (L)/ A,@ 02:00,5300/ A,@ 03:00,5400
          input.export-channels  | time,channel,usage/ @ 00:00,A,1/ @ 00:00,B,2
          unit is not known      | time,usage,unit/ @ 00:00,1,kWh/ @ 01:00,1,kWh/ @ 02:00,1,furlongs
          direction is not known | time,usage,direction/ @ 00:00,1,I
          how long it lasted     | time,kW/ @ 00:00,1
          another quantity       | time,kvarh/ @ 00:00,1
          'ab1'                  | serial,time,usage/ ab1,@,1/ AB1,@,1
          '12.0'                 | serial,time,usage/ 12,@,1/ 12.0,@,1
          no column is known as a register | time,Forecast (kWh)/ @,1
          may be a register      | time,Forward Total (m3)/ @ 00:00,100/ @ 01:00,103/ @ 02:00,106
          no column is known as a register | time,a,b,c/ @ 00:00,1,2,3/ @ 01:00,2,2,4
          """)
  void refusesWhatItCannotTell(String cause, String text) throws IOException {
    read(text, null).refused(cause);
  }

  @Test
  void oneMessageNamesAllThatIsMissingAndItsSettingsCanBePasted() throws IOException {
    String text = "nummer;when;amount/ A;01/02/2024;1.500/ B;01/02/2024;2.500";
    Run refused = read(text, null);
    refused.refused(
        "known as a register",
        "the day or the month",
        "groups thousands",
        "'nummer' may be it",
        "01/02/2024");
    String settings =
        refused.err().substring(refused.err().indexOf("command:") + 8).strip().replace("\n  ", " ");
    assertThat(read(text, settings).sums("DAY")).containsExactly("2024-02-01T00:00=4");
  }

  @Test
  void aUnitThatComesLateInTheFileChangesTheUnitOfTheTotals() throws IOException {
    String early =
        IntStream.range(0, 400)
            .mapToObj(meter -> "/ M" + meter + ",@,1,Wh")
            .collect(Collectors.joining());
    assertThat(totals(read("serial,time,usage,unit" + early + "/ Z,@,1,kWh", null)))
        .isEqualTo("1.4 0 kWh");
    read("serial,time,usage,unit" + early + "/ Z,@,1,m3", null).refused("Wh", "m3");
  }

  @Test
  void consumptionThatCreepsInEveryMeterOfAFleetIsRefused() throws IOException {
    StringBuilder text = new StringBuilder("serial,time,consumption");
    for (int hour = 10; hour < 24; hour++) {
      for (int meter = 0; meter < 200; meter++) {
        text.append("/ M" + meter + ",@ " + hour + ":00," + (50_000 + hour * hour));
      }
    }
    read(text.toString(), null).refused("'consumption'", "input.column.register");
  }

  @Test
  void anUnknownColumnThatChangesBelowTheHeadMayBeTheSerial() throws IOException {
    String first =
        IntStream.range(0, 400)
            .mapToObj(at -> "/ A," + (1_715_000_000 + 3600 * at) + ",1")
            .collect(Collectors.joining());
    assertThat(totals(read("nummer,time,usage" + first, null))).isEqualTo("400 0");
    read("nummer,time,usage" + first + "/ B,1715000007,1", null).refused("'nummer'", "line 402");
  }

  @Test
  void aTotalThatDisagreesIsNamedAndPrecedenceDecides() throws IOException {
    String halves = "serial,time,usage/ A,@ 00:00,2/ A,@ 12:00,2";
    Run later = read(halves + "//serial,time,usage/ A,@,5", null);
    assertThat(totals(later)).isEqualTo("5 0");
    assertThat(later.err()).contains("1 total disagreed", "m1.csv, line 2");
    assertThat(totals(read("serial,time,usage/ A,@,5//" + halves, null))).isEqualTo("4 0");
  }

  @Test
  void aTariffThatRestsWhileAnotherRunsIsNotMissing() throws IOException {
    StringBuilder text = new StringBuilder("serial,time,usage,tariff");
    for (int hour = 0; hour < 24 * 20; hour++) {
      text.append(
          "/ A,"
              + (1_714_514_400 + 3600 * hour)
              + ","
              + (1 + hour % 3)
              + (hour % 24 < 8 ? ",night" : ",day"));
    }
    assertThat(read(text.toString(), null).lines("meter-days.csv"))
        .hasSize(20)
        .allMatch(line -> line.endsWith(",48"));
  }

  @Test
  void twoColumnsNamedAsMetersAreTwoMeters() throws IOException {
    Run run = read("time,Meter 1 (kWh),Meter 2 (kWh)/ @ 00:00,1,2/ @ 01:00,3,1", null);
    assertThat(totals(run)).isEqualTo("7 0 kWh");
    assertThat(run.lines("meter-days.csv")).hasSize(2);
  }

  @Test
  void filesWithNoSerialMustNotShareAName() throws IOException {
    String[] lines = {"time,usage", "2024-05-14,1"};
    Object[] files = {write("home.csv", lines), write("home (1).csv", lines)};
    aggregate("--readings", List.of(files)).refused("home (1).csv", "input.serial");
    assertThat(aggregate("--readings", List.of(files), "input.serial=A").sums("YEAR"))
        .containsExactly("2024-01-01T00:00=1");
  }

  @Test
  void aPeriodOfOverTwoYearsIsSpreadUpToTheLimit() throws IOException {
    assertThat(read("time,duration,usage/ 2021-01-01 00:00,P25M,761", null).sums("YEAR"))
        .containsExactly("2021-01-01T00:00=365", "2022-01-01T00:00=365", "2023-01-01T00:00=31");
  }

  @ParameterizedTest
  @CsvSource({"A,", "N,", "A,input.column.quality=status"})
  void anEUnderStatusIsAnEstimate(String usual, String settings) throws IOException {
    Run run = read("time,usage,status/ @ 00:00,2," + usual + "/ @ 01:00,3,E", settings);
    assertThat(run.records("meter-days.csv"))
        .map(day -> day.getField("total") + " " + day.getField("estimated"))
        .containsExactly("5 3");
  }

  @Test
  void anNIsNoDataOnceItsColumnIsNamed() throws IOException {
    String text = "time,usage,status/ @ 00:00,2,A/ @ 01:00,9,N";
    assertThat(totals(read(text, "input.column.quality=status"))).isEqualTo("2 0");
    assertThat(totals(read(text, "input.column.quality=none"))).isEqualTo("11 0");
  }
}
