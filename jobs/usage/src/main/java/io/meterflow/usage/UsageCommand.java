package io.meterflow.usage;

import io.meterflow.fleet.FleetCommand;
import io.meterflow.readings.members.MasterFiles;
import io.meterflow.results.Interval;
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

/** The usage command, for {@code bin/meterflow} and for {@code hadoop jar}. */
@Command(
    name = "usage",
    sortOptions = false,
    header = "Total each meter for billing: periods, tariff bands and peaks.",
    customSynopsis = {
      "meterflow usage --readings PATH... --out DIR [OPTION...] [key=value...]",
      "       meterflow usage --tables readings --out DIR [OPTION...] [key=value...]"
    },
    description = {
      "",
      "Writes usage.csv, with a row for each meter, period and band, and with groups also"
          + " peaks.csv. It knows no prices. Periods are calendar months unless an option says"
          + " otherwise, and a change of user ends one.",
      ""
    },
    footer = {
      "",
      "Example:",
      "  meterflow usage --readings examples/town/readings.csv --zone Europe/Madrid \\",
      "      --meters examples/town/meters.csv --users examples/town/users.csv \\",
      "      --groups examples/town/groups.csv --cycle-day 14 \\",
      "      --tariff examples/town/tariff.csv --out bills"
    })
public final class UsageCommand extends FleetCommand {
  @Option(
      names = "--from",
      paramLabel = "DAY",
      order = 4,
      description =
          "The first local day, as 2017-03-26. Cycles are cut to these days. A listed period"
              + " counts, whole, if it ends on one.")
  private @Nullable LocalDate from;

  @Option(names = "--to", paramLabel = "DAY", order = 5, description = "The last local day.")
  private @Nullable LocalDate to;

  @Option(
      names = "--cycle-day",
      paramLabel = "N",
      order = 6,
      description = "Periods run from this day of a month to its eve in the next.")
  private @Nullable String cycleDay;

  @Option(
      names = "--periods",
      paramLabel = "FILE",
      order = 7,
      description = "Each meter's own periods, as lines of serial,from,to.")
  private @Nullable String periods;

  @Option(
      names = "--tariff",
      paramLabel = "FILE",
      order = 8,
      description = "The bands, as lines of band,months,days,from,to.")
  private @Nullable String tariff;

  @Option(
      names = "--holidays",
      paramLabel = "FILE",
      order = 9,
      description = "A day on each line. Those are neither weekdays nor weekend days.")
  private @Nullable String holidays;

  @Option(
      names = "--peak-minutes",
      paramLabel = "N",
      order = 10,
      description = "The shortest window of a peak. Default: 15.")
  private @Nullable String peakMinutes;

  @Option(
      names = "--meters",
      paramLabel = "FILE",
      order = 11,
      description = "Supply points, swaps and multipliers.")
  private @Nullable String meters;

  @Option(
      names = "--users",
      paramLabel = "FILE",
      order = 12,
      description = "Lines of serial;user key;username, and with a header also from and to.")
  private @Nullable String users;

  @Option(
      names = "--groups",
      paramLabel = "FILE",
      order = 13,
      description = "The groups whose peaks are wanted. Their bulk meters are not billed.")
  private @Nullable String groups;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      order = 14,
      description =
          "The zone of days, bands and times with no offset. Default: the groups' zone, else UTC.")
  private @Nullable String zone;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 20,
      description = "The format of the result files: csv (the default) or parquet.")
  private ResultFormat format = ResultFormat.CSV;

  public static void main(String[] arguments) throws Exception {
    Commands.exitIfFailed(ToolRunner.run(new UsageCommand(), arguments));
  }

  @Override
  protected void execute(Settings loaded, Console console)
      throws IOException, InterruptedException {
    checkInputAndOutput("usage");
    if (cycleDay != null && periods != null) {
      throw new BadInputException("--cycle-day and --periods both choose the periods. Give one.");
    }
    Settings settings =
        loaded
            .withOption("meterflow.zone", zone)
            .withOption("meterflow.usage.cycle-day", cycleDay)
            .withOption("meterflow.usage.peak-minutes", peakMinutes);
    Usage.run(
        new UsageRequest(
            readings,
            MasterFiles.of(groups, users, meters, holidays),
            Optional.ofNullable(tariff),
            Optional.ofNullable(periods),
            Interval.of(from, to),
            out,
            format,
            settings),
        jobConf(settings),
        console);
  }
}
