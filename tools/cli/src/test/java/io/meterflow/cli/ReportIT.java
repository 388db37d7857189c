package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;

/** The report in the system's Chromium, beside the files of the same run. */
class ReportIT {
  private static final Path EXAMPLES =
      Path.of(System.getProperty("meterflow.checkout"), "examples");
  private static final String NAME = "<script>document.title='run'</script><!--<script>";
  private static final String KEY = "</script><img src=x onerror=alert(1)>";

  @TempDir Path folder;
  private ChromeDriver browser;

  private static Optional<File> onPath(String... names) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(place -> Stream.of(names).map(name -> new File(place, name)))
        .filter(File::canExecute)
        .findFirst();
  }

  @BeforeEach
  void startBrowser() {
    Optional<File> chromium = onPath("chromium", "chromium-browser");
    Optional<File> driver = onPath("chromedriver");
    assumeTrue(
        chromium.isPresent() && driver.isPresent(),
        "The report's test needs chromium and chromedriver on the PATH");
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(chromium.get())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--window-size=1300,1000");
    if (System.getProperty("user.name").equals("root")) {
      // Chromium does not start as root otherwise.
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(driver.get()).build(), options);
  }

  @AfterEach
  void stopBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  private List<NamedCsvRecord> rows(String file, String... start) throws IOException {
    try (CsvReader<NamedCsvRecord> reader =
        CsvReader.builder().ofNamedCsvRecord(folder.resolve("out").resolve(file))) {
      return reader.stream()
          .filter(row -> row.getFields().subList(0, start.length).equals(List.of(start)))
          .toList();
    }
  }

  private void click(String tag, String text) {
    browser.findElement(By.xpath("//" + tag + "[contains(., '" + text + "')]")).click();
  }

  private List<String> texts(String selector) {
    return browser.findElements(By.cssSelector(selector)).stream()
        .map(node -> node.getDomProperty("textContent"))
        .toList();
  }

  private String fact(String name) {
    return texts("#facts dd").get(texts("#facts dt").indexOf(name));
  }

  /** The page rounds to four digits or more. */
  private static void assertShows(String shown, NamedCsvRecord row, String column) {
    assertThat(Double.parseDouble(shown.replaceAll("[^-.0-9]", "")))
        .isCloseTo(Double.parseDouble(row.getField(column)), withinPercentage(0.06));
  }

  private void assertShowsBucket(String... bucket) throws IOException {
    NamedCsvRecord totals = rows("aggregates.csv", bucket).get(0);
    assertShows(fact("Consumption"), totals, "sum");
    assertThat(fact("Reporting"))
        .isEqualTo(totals.getField("count") + " of " + totals.getField("members"));
    // The last hour is not wholly measured, so it has no errors.
    List<NamedCsvRecord> compared = rows("forecast-errors.csv", bucket);
    assertThat(compared).hasSize(bucket[3].equals("HOUR") ? 0 : 1);
    for (NamedCsvRecord errors : compared) {
      assertShows(fact("Forecast"), errors, "forecast");
      assertShows(fact("Bias"), errors, "bias");
    }
    List<NamedCsvRecord> ranks = rows("rankings.csv", bucket);
    assertThat(texts(".sides td:nth-child(2)"))
        .isEqualTo(
            ranks.stream()
                .map(row -> row.getField("serial") + " " + row.getField("username"))
                .toList());
    List<String> shown = texts(".sides td:nth-child(3)");
    IntStream.range(0, ranks.size())
        .forEach(at -> assertShows(shown.get(at), ranks.get(at), "total"));
  }

  @Test
  void showsTheFilesNumbersAndUsersTextAsText() throws IOException {
    Path users =
        Files.writeString(
            folder.resolve("users.csv"), "WM0000003;k;" + NAME + "\nWM0000007;k;" + NAME + "\n");
    Path groups =
        Files.write(
            folder.resolve("groups.csv"),
            Stream.concat(
                    IntStream.rangeClosed(1, 9)
                        .mapToObj(meter -> "UTILITY;city;;WM000000" + meter + ";Europe/Madrid"),
                    IntStream.rangeClosed(1, 3)
                        .mapToObj(meter -> "SET;" + KEY + ";;WM000000" + meter + ";Europe/Madrid"))
                .toList());
    Path readings =
        Files.writeString(
            folder.resolve("readings.csv"),
            Files.readString(EXAMPLES.resolve("readings.csv")) + "WM0000001;<b>late</b>;1;1\n");
    Shell.inThisProcess(
            "aggregate",
            "--readings",
            readings,
            "--forecasts",
            EXAMPLES.resolve("forecasts.csv"),
            "--groups",
            groups,
            "--users",
            users,
            "--out",
            folder.resolve("out"))
        .succeeded();

    browser.get(folder.resolve("out/report.html").toUri().toString());

    assertThat(texts("h1")).containsExactly("Utility city");
    assertShowsBucket("UTILITY", "city", "", "DAY", "2024-04-03T00:00");
    assertThat(texts("#leaks td:first-child")).containsExactly("WM0000007 " + NAME);
    assertShows(
        texts("#leaks td:last-child").get(0), rows("leaks.csv", "WM0000007").get(0), "volume");
    assertThat(texts("#input td:last-child")).containsExactly("WM0000001;<b>late</b>;1;1");
    assertThat(browser.findElements(By.cssSelector("#heat [title]"))).hasSize(240);

    click("option", "onerror");
    assertThat(texts("h1")).containsExactly("Set " + KEY);
    assertThat(texts("#leaks td")).isEmpty();
    assertThat(texts(".mark")).isEmpty();
    LocalDate resumed =
        OffsetDateTime.parse(rows("gaps.csv", "WM0000003").get(0).getField("resumed"))
            .toLocalDate();
    browser.findElement(By.cssSelector("#bucket [value='" + resumed.toEpochDay() + "']")).click();
    assertShowsBucket("SET", KEY, "", "DAY", resumed + "T00:00");
    WebElement marked = browser.findElement(By.xpath("//*[@id='top']//tr[.//*[@class='mark']]"));
    assertThat(marked.getDomProperty("textContent")).contains("WM0000003 " + NAME);

    click("button", "Month");
    assertShowsBucket("SET", KEY, "", "MONTH", "2024-04-01T00:00");
    assertThat(texts(".mark")).isEmpty();
    click("button", "Hour");
    assertShowsBucket("SET", KEY, "", "HOUR", "2024-04-03T23:00");

    assertThat(browser.getTitle()).startsWith("Set " + KEY);
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
  }
}
