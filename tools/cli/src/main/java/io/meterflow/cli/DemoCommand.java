package io.meterflow.cli;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.pipeline.RunDays;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Home;
import io.meterflow.runtime.command.Commands;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.command.ReportedFailure;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;

/** The demo command. */
@Command(
    name = "demo",
    header = "Run three sample days through Oozie on the sandbox.",
    customSynopsis = "meterflow demo",
    description = {
      "",
      "Starts the sandbox, stages three days of the examples, schedules them and waits. It shows"
          + " each command that it runs, and has a root and tables of its own.",
      ""
    },
    footer = {"", "Example:", "  meterflow demo"})
public final class DemoCommand extends JobCommand {
  private static final String ROOT = "/meterflow-demo";
  private static final ZoneId ZONE = ZoneId.of("Europe/Madrid");

  /** The clocks go forward on the second. */
  private static final DayRange DAYS =
      new DayRange(LocalDate.of(2024, 3, 30), LocalDate.of(2024, 4, 1));

  @Override
  protected void execute(Settings settings, Console console) throws IOException {
    if (Stream.of("HADOOP_CONF_DIR", "HBASE_CONF_DIR", "OOZIE_URL")
            .anyMatch(name -> !System.getenv().getOrDefault(name, "").isEmpty())
        || settings.find("meterflow.oozie.url").isPresent()) {
      throw new BadInputException(
          "The demo writes invented data, so it runs only on the sandbox. Unset HADOOP_CONF_DIR,"
              + " HBASE_CONF_DIR, OOZIE_URL and meterflow.oozie.url.");
    }
    String root = "meterflow.root=" + ROOT;
    run(console, "sandbox", "up");
    run(
        console,
        "deploy",
        root,
        "daiad.hbase.table.input=demo:meter-measurements-by-time",
        "daiad.hbase.table.output=demo:meter-measurements-aggregate");
    Path folder = Files.createTempDirectory("meterflow-demo");
    try {
      run(
          console,
          "stage",
          root,
          "--groups",
          Home.resolve("examples/groups.csv"),
          "--users",
          Home.resolve("examples/users.csv"));
      for (LocalDate day : RunDays.each(DAYS)) {
        run(
            console,
            "stage",
            root,
            "--day",
            day,
            "--readings",
            cut(Dataset.READINGS, day, folder),
            "--forecasts",
            cut(Dataset.FORECASTS, day, folder));
      }
    } finally {
      PathUtils.deleteDirectory(folder);
    }
    run(
        console,
        "schedule",
        "meter-daily",
        root,
        "--start",
        DAYS.first(),
        "--end",
        DAYS.last(),
        "--zone",
        ZONE,
        "--wait");
    console.print(
        """

        The results are on the sandbox's HDFS, in %1$s/exports/yyyy/MM/dd. Try:
          meterflow fs -get %1$s/exports/2024/03/31 day      # then open day/report.html
          meterflow rerun --from 2024-03-30 --to 2024-04-01 --wait %2$s
          meterflow status %2$s
          meterflow sandbox down\
        """
            .formatted(ROOT, root));
  }

  /** A file with one day of an example, whose second field is the time. */
  private static Path cut(Dataset dataset, LocalDate day, Path folder) throws IOException {
    List<String> lines = Files.readAllLines(Home.resolve("examples/" + dataset.label() + ".csv"));
    Stream<String> ofDay =
        lines.stream()
            .skip(1)
            .filter(
                line -> LocalDate.ofInstant(Instant.parse(line.split(";")[1]), ZONE).equals(day));
    return Files.write(
        folder.resolve(dataset.label() + "-" + day + ".csv"),
        Stream.concat(lines.stream().limit(1), ofDay).toList());
  }

  private static void run(Console console, Object... words) throws ReportedFailure {
    String[] arguments = Stream.of(words).map(Object::toString).toArray(String[]::new);
    console.print("\n$ meterflow " + String.join(" ", arguments));
    if (Commands.run(console.share(Meterflow.commandLine(arguments)), arguments) != 0) {
      throw new ReportedFailure("The demo stopped at 'meterflow " + words[0] + "'.");
    }
  }
}
