package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.print.PrintOptions;

/** The reports of whole fleets, beside the files of the same runs. */
class ReportFleetsIT extends WithBrowser {
  private static final Path CHECKOUT = Path.of(System.getProperty("meterflow.checkout"));

  private Path sample;

  @BeforeAll
  void writeSample() {
    Path fleet = folder.resolve("fleet");
    Shell.inThisProcess("sample", "--dirty", "--meters", 120, "--days", 15, "--out", fleet)
        .succeeded();
    sample =
        aggregate(
            "sample",
            "--readings",
            fleet.resolve("readings.csv"),
            "--forecasts",
            fleet.resolve("forecasts.csv"),
            "--groups",
            fleet.resolve("groups.csv"),
            "--users",
            fleet.resolve("users.csv"),
            "meterflow.unit=L");
  }

  /** The rows of a file that have all of some cells. */
  private static List<NamedCsvRecord> rows(Path file, String... cells) throws IOException {
    try (CsvReader<NamedCsvRecord> reader = CsvReader.builder().ofNamedCsvRecord(file)) {
      return reader.stream().filter(row -> row.getFields().containsAll(List.of(cells))).toList();
    }
  }

  /** A cell with four digits, or with all of its whole ones. */
  private static String shown(NamedCsvRecord row, String column) {
    BigDecimal value = new BigDecimal(row.getField(column));
    int digits = Math.max(4, value.precision() - value.scale());
    return new DecimalFormat("#,##0.###### L", DecimalFormatSymbols.getInstance(Locale.ROOT))
        .format(value.round(new MathContext(digits)));
  }

  private static String percent(NamedCsvRecord row, String column) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * Double.parseDouble(row.getField(column)));
  }

  private void assertFits(Path out, int width) {
    page.open(out, "", width);
    for (String link :
        List.of(
            "#groups a",
            "#ranking a",
            "#to-alerts",
            "#to-meters",
            "#to-input",
            "#findings a",
            "#to-overview")) {
      page.click(link);
      assertThat(page.holds("document.documentElement.scrollWidth <= innerWidth"))
          .as(link)
          .isTrue();
      // No box hides a part of itself to the side, and each axis of time can be read.
      assertThat(
              page.holds(
                  """
                  [...document.querySelectorAll('section, .list, table')].every(node => node.scrollWidth <= node.clientWidth + 1)
                  && charts.drawn.every(({axes: [time]}) => !time.show || time._values.length > 1)\
                  """))
          .as(link)
          .isTrue();
      page.assertNoErrors();
    }
  }

  @ParameterizedTest
  @CsvSource({"HOUR,2024-03-15T08:00", "DAY,2024-03-07T00:00", "WEEK,2024-03-04T00:00"})
  void theFiguresAreThoseOfTheFilesToTheLastDigit(String granularity, String bucket)
      throws IOException {
    page.open(sample, "view=group&by=" + granularity.toLowerCase(Locale.ROOT) + "&date=" + bucket);

    String[] cells = {"UTILITY", granularity, bucket};
    NamedCsvRecord totals = rows(sample.resolve("aggregates.csv"), cells).get(0);
    assertThat(page.facts("#facts"))
        .contains(
            "Consumption: " + shown(totals, "sum"),
            "Estimated: " + shown(totals, "estimated"),
            "Reporting: " + totals.getField("count") + " of 120");
    NamedCsvRecord errors = rows(sample.resolve("forecast-errors.csv"), cells).get(0);
    assertThat(page.facts("#forecast-facts"))
        .contains(
            "Compared use: " + shown(errors, "actual"),
            "Bias: " + shown(errors, "bias").replaceFirst("^\\d", "+$0"),
            "WAPE: " + percent(errors, "wape"),
            "Group WAPE: " + percent(errors, "group_wape"));
    List<NamedCsvRecord> ranks = rows(sample.resolve("rankings.csv"), cells);
    assertThat(page.column("#ranking", "Meter"))
        .isEqualTo(
            ranks.stream()
                .map(row -> row.getField("serial") + " " + row.getField("username"))
                .toList());
    assertThat(page.column("#ranking", "Total"))
        .hasSize(20)
        .isEqualTo(ranks.stream().map(row -> shown(row, "total")).toList());
  }

  @ParameterizedTest
  @ValueSource(ints = {Browser.DESKTOP, Browser.PHONE})
  void everyViewOfTheSampleFitsTheScreen(int width) {
    assertFits(sample, width);
  }

  @Test
  void showMoreKeepsTheFocusAndPrintHasEveryRow() throws IOException {
    int alerts = rows(sample.resolve("alerts.csv")).size();
    page.open(sample, "view=group");
    assertThat(page.text("#own .count")).isEqualTo("10 of " + alerts + " rows.");

    page.driver.executeScript(
        "addEventListener('beforeprint', () => window.printed = byId('own').querySelectorAll('tbody"
            + " tr').length)");
    page.driver.print(new PrintOptions());
    assertThat(page.holds("printed === " + alerts)).isTrue();

    page.click("#own-more");
    assertThat(
            page.holds("document.activeElement === byId('own').querySelectorAll('tbody tr')[10]"))
        .isTrue();
  }

  @Test
  void onPaperNoCardCoversAnother() {
    page.open(sample, "view=group", 700);
    page.driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));
    boolean apart =
        page.holds(
            """
            [...document.querySelectorAll('section')].every((card, at, all) => card.scrollHeight <= card.offsetHeight
              && !(card.getBoundingClientRect().bottom > all[at + 1]?.getBoundingClientRect().top))\
            """);
    page.driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", ""));
    assertThat(apart).isTrue();
  }

  @Test
  void aDistrictHasItsLossAndItsNights() throws IOException {
    Path town = CHECKOUT.resolve("examples/town");
    Path out =
        aggregate(
            "town",
            "--readings",
            town.resolve("readings.csv"),
            "--meters",
            town.resolve("meters.csv"),
            "--groups",
            town.resolve("groups.csv"));
    NamedCsvRecord day =
        rows(out.resolve("balance.csv"), "district-1", "DAY", "2024-03-19T00:00").get(0);
    NamedCsvRecord night = rows(out.resolve("night-flow.csv"), "district-1", "2024-03-19").get(0);

    page.open(out, "date=2024-03-19T00:00&groups.sort=-loss");
    assertThat(page.rows("#groups").get(0))
        .startsWith("Area district-1|")
        .endsWith("|" + shown(day, "loss") + "|" + percent(day, "loss_share") + "|1");
    page.click("#open a", "district-1");
    assertThat(page.facts("#balance-facts"))
        .contains("Inflow: " + shown(day, "inflow"), "Loss: " + shown(day, "loss"));
    assertThat(page.facts("#night-facts")).contains("Loss: " + shown(night, "loss") + "/h");

    NamedCsvRecord month =
        rows(out.resolve("balance.csv"), "district-1", "MONTH", "2024-03-01T00:00").get(0);
    page.open(out, "by=month&date=2024-03-19T00:00&groups.sort=-loss");
    assertThat(page.column("#groups", "Loss").get(0))
        .endsWith(" " + month.getField("days") + " of 31 days");
  }

  @Test
  void groupsThatFindNoRoomAreOwnedUpTo() throws IOException {
    Path readings =
        Files.writeString(
            folder.resolve("one.csv"), "serial;time;difference\nA;2024-03-01T10:00Z;7");
    Path groups =
        Files.write(
            folder.resolve("many.csv"),
            IntStream.range(0, 2100).mapToObj(group -> "SET;g" + group + ";;A;UTC").toList());

    page.open(aggregate("many", "--readings", readings, "--groups", groups), "");

    assertThat(page.text("#left-out"))
        .startsWith("This page has the largest 2,000 of 2,100 groups.");
    assertThat(page.column("#groups", "Consumption")).containsOnly("7 units part of the day");
    assertThat(page.text("footer")).contains("name no unit");
  }

  @Test
  void theAlicanteYearHasAllItsHoursAndFindings() throws IOException {
    Path zip = CHECKOUT.resolveSibling("shared/data/fleets/alicante.zip");
    assumeTrue(Files.exists(zip), "The real fleets are not beside the checkout");
    Path out =
        aggregate("alicante", "--readings", zip, "--zone", "Europe/Madrid", "meterflow.unit=L");
    assertThat(Files.size(out.resolve("report.html"))).isLessThan(5_000_000);

    page.open(out, "view=group&by=hour&date=2016-03-02T08:00");
    assertThat(page.text("#total b")).isEqualTo("7,732,971 L");
    NamedCsvRecord hour = rows(out.resolve("aggregates.csv"), "2016-03-02T08:00").get(0);
    assertThat(page.facts("#facts")).contains("Consumption: " + shown(hour, "sum"));

    page.open(out, "view=input&findings.rows=1000");
    assertThat(page.column("#findings", "Meter"))
        .containsExactlyInAnyOrderElementsOf(
            rows(out.resolve("set-aside.csv")).stream()
                .map(row -> row.getField("serial"))
                .toList());
    assertThat(
            page.holds(
                """
                findings.every(({serial, second}) =>
                  pointOf(serial).lines[0][1].some(value => value[0] === second && value.at(-1)))\
                """))
        .isTrue();
    assertFits(out, Browser.DESKTOP);
    assertFits(out, Browser.PHONE);
  }
}
