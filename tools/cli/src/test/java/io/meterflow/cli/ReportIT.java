package io.meterflow.cli;

import static io.meterflow.cli.Village.GHOST;
import static io.meterflow.cli.Village.KEY;
import static io.meterflow.cli.Village.NAME;
import static io.meterflow.cli.Village.NORTH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** An analyst's ways through the report of the {@link Village}. */
class ReportIT extends WithBrowser {
  private static final String CITY = "view=group&group=city&";

  private Path out;

  @BeforeAll
  void writeReport() throws IOException {
    Village.write(folder);
    out =
        aggregate(
            "out",
            "--readings",
            folder.resolve("readings.csv"),
            "--forecasts",
            folder.resolve("forecasts.csv"),
            "--groups",
            folder.resolve("groups.csv"),
            "--users",
            folder.resolve("users.csv"));
  }

  @Test
  void theOverviewComparesGroupsAndTellsAlikeKeysApart() {
    page.open(out, "by=week&date=2024-04-03T00:00");

    assertThat(page.rows("#groups"))
        .containsExactly(
            "Riverside|10,440 L|+55.4%|0.0%|100.0%|6|1",
            "Area 0a1b2c3d-1111|6,720 L|+100.0%|0.0%|100.0%|3|0",
            "Area 0a1b2c3d-2222|3,720 L|+10.7%|0.0%|100.0%|3|1",
            "Set " + KEY + "|1,480 L|+32.1%|0.0%|100.0%|1|1");
    assertThat(page.text("#left-out")).isEqualTo("1 group of 5 had no values, and is left out.");
    assertThat(page.text("#open-alerts")).contains("1 leak, 1 silent");

    page.click("#groups-sort-change");
    page.click("#groups-type option", "Area");
    assertThat(page.column("#groups", "Change")).containsExactly("+100.0%", "+10.7%");
    page.click("#groups-sort-change");
    page.driver.navigate().refresh();
    assertThat(page.column("#groups", "Change")).containsExactly("+10.7%", "+100.0%");
    page.find("#groups-search").sendKeys(NORTH.substring(24));
    assertThat(page.column("#groups", "Group")).containsExactly("Area 0a1b2c3d-1111");
  }

  @Test
  void aPartOfAMonthIsMarkedAndComparedDayForDay() {
    page.open(out, CITY + "area=" + NORTH + "&by=month");
    assertThat(page.facts("#facts"))
        .contains("Period: Apr 2024 part: 14 of 30 days", "Change: +100.0% on 14 days");
    assertThat(page.text("#totals .u-legend")).contains("Part of a period");

    page.click("#earlier");
    assertThat(page.facts("#facts")).contains("Period: Mar 2024", "Consumption: 14,880 L");
  }

  @Test
  void aMonthThatReachesBeyondTheReportsDaysIsJudgedByAllReadings() {
    Path some =
        aggregate(
            "some",
            "--readings",
            folder.resolve("readings.csv"),
            "--zone",
            "Europe/Madrid",
            "--from",
            "2024-03-30",
            "--to",
            "2024-04-02");

    page.open(some, "view=group&by=month");
    assertThat(page.facts("#facts")).contains("Period: Apr 2024 part: 14 of 30 days");
    assertThat(page.text("#facts")).doesNotContain("Change");
    page.click("#earlier");
    assertThat(page.facts("#facts")).contains("Period: Mar 2024");
  }

  @Test
  void theDateStaysAndBackRestoresTheView() {
    page.open(out, CITY + "by=week");
    page.click("#period option", "11 Mar");
    page.click("#group option", "1111");
    assertThat(page.facts("#facts"))
        .contains("Period: Week of 11 Mar 2024", "Consumption: 3,360 L");
    page.click("#by-day");

    page.driver.get("about:blank");
    page.driver.navigate().back();
    assertThat(page.texts("h1, #group :checked")).containsOnly("Area 0a1b2c3d-1111").hasSize(2);
    assertThat(page.facts("#facts")).contains("Period: Mon 11 Mar 2024", "Consumption: 480 L");
    page.driver.navigate().back();
    page.driver.navigate().back();
    page.settle();
    assertThat(page.texts("h1, #group :checked")).containsOnly("Riverside");
    assertThat(page.facts("#facts"))
        .contains("Period: Week of 11 Mar 2024", "Consumption: 6,720 L");
  }

  @ParameterizedTest
  @ValueSource(ints = {Browser.DESKTOP, Browser.PHONE})
  void aClickOnTheChartMarksItsBarAndShowsItsFigures(int width) {
    page.open(out, CITY + "by=day", width);
    page.driver.executeScript("arguments[0].scrollIntoView()", page.find("#totals"));
    page.click("#totals .u-over");

    assertThat(page.facts("#facts")).contains("Period: Sat 23 Mar 2024", "Consumption: 960 L");
    assertThat(page.holds("byId('facts').getBoundingClientRect().top >= 0")).isTrue();
    assertThat(middle("#totals .chosen")).isCloseTo(middle("#totals .u-over"), within(2));
  }

  private int middle(String selector) {
    return page.find(selector).getRect().x + page.find(selector).getRect().width / 2;
  }

  @Test
  void chartsZoomByDragAndByButton() {
    String daysInView = "charts.drawn[0].data[0].length === ";
    page.open(out, CITY + "by=day");
    int bar = page.find("#totals .u-over").getRect().width / 45;
    new Actions(page.driver).dragAndDropBy(page.find("#totals .u-over"), 5 * bar, 0).perform();
    page.driver.navigate().refresh();
    assertThat(page.holds(daysInView + 6)).isTrue();

    page.click("#zoom-all");
    page.click("#zoom-in");
    assertThat(page.holds(daysInView + 15)).isTrue();
    assertThat(page.driver.switchTo().activeElement().getDomProperty("id")).isEqualTo("zoom-in");
  }

  @Test
  void theHeatMapAnswersTapsAndKeys() {
    page.open(out, CITY + "date=2024-03-31T00:00", Browser.PHONE);
    page.click("#heat [title^='30 Mar 2024, 06']");
    assertThat(page.text("#heat-value")).isEqualTo("30 Mar 2024, 06:00: 60 L");

    new Actions(page.driver)
        .sendKeys(Keys.DOWN, Keys.LEFT, Keys.LEFT, Keys.LEFT, Keys.LEFT)
        .perform();
    assertThat(page.text("#heat-value"))
        .isEqualTo("31 Mar 2024, 02:00: the clock skipped this hour");
  }

  @Test
  void anOpenLeakLeadsToItsMeter() {
    page.open(out, "");
    page.click("#to-alerts");
    assertThat(page.column("#alerts", "Kind"))
        .containsExactly("Leak open", "Silent open", "Silent ended", "Implausible ended");
    assertThat(page.rows("#alerts").get(0))
        .isEqualTo(
            "S3 "
                + NAME
                + "|Leak open|Area 0a1b2c3d-2222|5 Apr 2024, 00:00|10 days|2,800 L"
                + "|at least 5 L an hour");

    page.click("#alerts a", "S3");
    assertThat(page.driver.getTitle()).startsWith("Meter S3");
    assertThat(page.text("#subtitle")).contains(NAME, KEY);
    assertThat(page.facts("#facts"))
        .containsExactly("Period: Fri 5 Apr 2024", "Consumption: 280 L");
    assertThat(page.texts("#totals .episode")).hasSize(1);
  }

  @Test
  void aRankingLeadsToAMeterWithItsEstimates() {
    page.open(out, CITY + "date=2024-03-20T00:00");
    page.click("#ranking a", "N3");

    assertThat(page.facts("#facts")).contains("Consumption: 160 L", "Estimated: 160 L");
    assertThat(page.text("#totals .u-legend")).contains("Of which estimated");
  }

  @Test
  void aFindingIsShownAmongItsNeighbours() {
    page.open(out, "view=input");
    assertThat(page.column("#rejected", "Text")).containsExactly("N1;<b>late</b>;1");
    assertThat(page.text("#warnings")).contains("users.csv");
    assertThat(page.text("#findings-section .terms")).startsWith("Spike: A register above");

    page.click("#findings a", "N2");
    assertThat(page.rows("#neighbours"))
        .hasSize(9)
        .containsSequence(
            "10 Mar 2024, 11:00|6,490 L|10 L|",
            "10 Mar 2024, 12:00|65,000 L|–|spike",
            "10 Mar 2024, 13:00|6,510 L|20 L|");
  }

  /** The words that a shell makes of the page's command. */
  private Object[] command() throws Exception {
    new Shell(folder, Map.of())
        .run(
            List.of("sh", "-c", "meterflow() { printf '%s\\n' \"$@\"; }; " + page.text("#command")))
        .succeeded();
    return Files.readAllLines(folder.resolve("meter.html")).toArray();
  }

  @Test
  void aMeterThatIsNotOnThePageHasACommand() throws Exception {
    page.open(out, "view=alerts");
    page.click("#alerts a", GHOST);
    assertThat(page.texts("#totals")).isEmpty();
    assertThat(Shell.inThisProcess(command()).refused()).contains("no readings of '" + GHOST);

    page.click("#to-meters");
    page.find("#other-meter").sendKeys("S1", Keys.ENTER);
    page.settle();
    assertThat(page.text("#total b")).isEqualTo("7,200 L");
    assertThat(Shell.inThisProcess(command()).succeeded()).contains("<b>7200 L</b>");
  }

  @Test
  void aForecastHasItsBandAndItsErrors() {
    page.open(out, CITY + "by=hour&date=2024-03-12T08:00");
    assertThat(page.facts("#forecast-facts"))
        .contains(
            "Forecast: 61.04 L for 6 meters",
            "Band: 50 to 75 L",
            "Bias: +1.037 L",
            "WAPE: 21.7%",
            "Group WAPE: 1.7%");
    assertThat(page.text("#forecast-section .terms")).contains("weighted absolute percentage");
    assertThat(page.holds("charts.drawn.at(-1).bands.length")).isTrue();

    // This band is in another unit.
    page.click("#hour option", "10:00");
    assertThat(page.text("#forecast-facts")).contains("10:00").doesNotContain("Band");
  }

  @Test
  void forecastsAloneStandInForConsumption() {
    Path alone =
        aggregate(
            "alone",
            "--forecasts",
            folder.resolve("forecasts.csv"),
            "--groups",
            folder.resolve("groups.csv"));

    page.open(alone, "");
    assertThat(page.texts("nav a")).containsExactly("Overview", "Group", "Input");
    assertThat(page.column("#groups", "Forecast")).startsWith("1,465 L");
    page.click("#groups a", "Riverside");
    page.click("#hour option", "09:00");
    assertThat(page.facts("#facts")).contains("Forecast: 61.04 L", "Band: 52 to 77 L");
  }

  @Test
  void aTotalThatEndsAGapIsMarkedUnlessValuesAreSpread() {
    Path unspread =
        aggregate(
            "unspread",
            "--readings",
            folder.resolve("readings.csv"),
            "--zone",
            "Europe/Madrid",
            "meterflow.booking=at-reading");

    page.open(unspread, "view=group&date=2024-03-22T00:00");
    assertThat(page.rows("#ranking")).startsWith("N3|top 1|gap 480 L");
    page.open(out, "view=group&date=2024-03-22T00:00");
    assertThat(page.text("#ranking")).contains("N3").doesNotContain("gap");
  }
}
