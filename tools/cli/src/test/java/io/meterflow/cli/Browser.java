package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;

/** The system's Chromium, with a report open. A test that starts it is skipped without one. */
final class Browser implements AutoCloseable {
  static final int DESKTOP = 1300;
  static final int PHONE = 390;

  final ChromeDriver driver;

  Browser() {
    Optional<File> chromium = onPath("chromium", "chromium-browser");
    Optional<File> program = onPath("chromedriver");
    assumeTrue(
        chromium.isPresent() && program.isPresent(),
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
                "--window-size=1400,1100");
    if (System.getProperty("user.name").equals("root")) {
      // Chromium does not start as root otherwise.
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(program.get()).build(),
            options);
  }

  private static Optional<File> onPath(String... names) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(place -> Stream.of(names).map(name -> new File(place, name)))
        .filter(File::canExecute)
        .findFirst();
  }

  /** Opens the report of a folder, at what follows the # of an address. */
  void open(Path folder, String view, int width) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    driver.get(folder.resolve("report.html").toUri() + "#" + view);
    settle();
  }

  void open(Path folder, String view) {
    open(folder, view, DESKTOP);
  }

  /** The page hears of a new address in a task of its own. */
  void settle() {
    driver.executeAsyncScript("requestAnimationFrame(() => setTimeout(arguments[0]))");
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  void click(String selector) {
    find(selector).click();
    settle();
  }

  /** Clicks the first of some elements that has a text, such as a link or an option. */
  void click(String selector, String text) {
    String script =
        "return [...document.querySelectorAll(arguments[0])]"
            + ".find(node => node.textContent.includes(arguments[1]))";
    ((WebElement) driver.executeScript(script, selector, text)).click();
    settle();
  }

  @SuppressWarnings("unchecked") // The script gives texts.
  private List<String> each(String selector, String expression) {
    return (List<String>)
        driver.executeScript(
            "return [...document.querySelectorAll(arguments[0])].map(node => %s)"
                    .formatted(expression)
                + ".map(text => text.replaceAll('\\u00a0', ' '))",
            selector);
  }

  List<String> texts(String selector) {
    return each(selector, "node.textContent");
  }

  String text(String selector) {
    return String.join("\n", texts(selector));
  }

  /** The rows of a table, with a bar between cells. */
  List<String> rows(String table) {
    return each(table + " tbody tr", "[...node.cells].map(cell => cell.textContent).join('|')");
  }

  List<String> column(String table, String name) {
    return texts(table + " td[data-name='" + name + "']");
  }

  /** Each as its name, a colon and its value. */
  List<String> facts(String panel) {
    return each(panel + " > div", "[...node.children].map(part => part.textContent).join(': ')");
  }

  boolean holds(String expression) {
    return (Boolean) driver.executeScript("return Boolean(" + expression + ")");
  }

  void assertNoErrors() {
    assertThat(driver.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    assertThat(text("header, main")).doesNotContain("NaN", "undefined", "null", "[object");
  }

  @Override
  public void close() {
    driver.quit();
  }
}
