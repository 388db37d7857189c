package io.meterflow.forecast;

import io.meterflow.fleet.FleetCommand;
import io.meterflow.meters.DaySet;
import io.meterflow.readings.members.MasterFiles;
import io.meterflow.results.ResultFormat;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Commands;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Optional;
import org.apache.hadoop.util.ToolRunner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The forecast command, for {@code bin/meterflow} and for {@code hadoop jar}. */
@Command(
    name = "forecast",
    sortOptions = false,
    header = "Forecast each meter's and each group's hours.",
    customSynopsis = {
      "meterflow forecast --readings PATH... --out DIR [OPTION...] [key=value...]",
      "       meterflow forecast --tables readings --out DIR [OPTION...]",
      "           [key=value...]"
    },
    description = {
      "",
      "Writes forecasts.csv, which aggregate and ingest take as --forecasts, and"
          + " group-forecasts.csv, with a band that holds about nine real hours in ten. It looks at"
          + " the last 12 weeks.",
      ""
    },
    footer = {
      "",
      "Example:",
      "  meterflow forecast --readings examples/readings.csv \\",
      "      --groups examples/groups.csv --backtest 1 --out next-week"
    })
public final class ForecastCommand extends FleetCommand {
  private static final int MOST_WEEKS = 156;

  @Option(
      names = "--from",
      paramLabel = "DAY",
      order = 4,
      description =
          "The first local day, as 2017-03-26. No reading from then on is used. Default: the day"
              + " after the last whole one.")
  private @Nullable LocalDate from;

  @Option(
      names = "--days",
      paramLabel = "N",
      order = 5,
      description = "How many days to forecast, up to 35. Default: 7.")
  private @Nullable String days;

  @Option(
      names = "--holidays",
      paramLabel = "FILE",
      order = 6,
      description = "A day on each line. Those count as Sundays.")
  private @Nullable String holidays;

  @Option(
      names = "--groups",
      paramLabel = "FILE",
      order = 7,
      description = "The groups whose forecasts are wanted. Default: one of all meters.")
  private @Nullable String groups;

  @Option(
      names = "--meters",
      paramLabel = "FILE",
      order = 8,
      description = "Supply points, swaps and multipliers.")
  private @Nullable String meters;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      order = 9,
      description =
          "The zone of days and of times with no offset. Default: the groups' zone, else UTC.")
  private @Nullable String zone;

  @Option(
      names = "--backtest",
      paramLabel = "WEEKS",
      order = 10,
      description = "Also forecast each of so many weeks before --from, and write the errors.")
  private int backtest;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 20,
      description = "The format of the result files: csv (the default) or parquet.")
  private ResultFormat format = ResultFormat.CSV;

  public static void main(String[] arguments) throws Exception {
    Commands.exitIfFailed(ToolRunner.run(new ForecastCommand(), arguments));
  }

  @Override
  protected void execute(Settings loaded, Console console)
      throws IOException, InterruptedException {
    checkInputAndOutput("forecast");
    if (backtest < 0 || backtest > MOST_WEEKS) {
      throw new BadInputException("--backtest takes from 1 to " + MOST_WEEKS + " weeks.");
    }
    Settings settings =
        loaded.withOption("meterflow.zone", zone).withOption("meterflow.forecast.days", days);
    Forecast.run(
        new ForecastRequest(
            readings,
            MasterFiles.of(groups, null, meters, holidays),
            Optional.ofNullable(from),
            new DaySet(),
            backtest,
            out,
            format,
            settings),
        jobConf(settings),
        console);
  }
}
