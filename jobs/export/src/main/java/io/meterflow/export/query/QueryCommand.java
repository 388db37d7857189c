package io.meterflow.export.query;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Keys;
import io.meterflow.meters.Side;
import io.meterflow.results.Interval;
import io.meterflow.runtime.cluster.TableJobs;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The query command. */
@Command(
    name = "query",
    sortOptions = false,
    header = "Print one group's series or ranking from HBase.",
    customSynopsis = {"meterflow query --group KEY [OPTION...] [key=value...]"},
    description = {
      "",
      "Prints the rows that 'meterflow aggregate --tables' or DAIAD's job stored. Buckets are in"
          + " the group's local time.",
      ""
    },
    footer = {
      "",
      "Examples:",
      "  meterflow query --group 8cb82b4e-0415-4552-aaa8-a5dfaf26579e \\",
      "      --from 2024-03-25",
      "  meterflow query --group north --granularity month --ranking top --format json"
    })
public final class QueryCommand extends JobCommand {
  @Spec private CommandSpec command;

  @Option(
      names = "--group",
      required = true,
      paramLabel = "KEY",
      order = 1,
      description = "The group key, as in the groups file.")
  private String group;

  @Option(
      names = "--area",
      paramLabel = "KEY",
      order = 2,
      description = "The area key, if the group has one.")
  private String area = "";

  @Option(
      names = "--tables",
      paramLabel = "KIND",
      order = 3,
      description = "Whose aggregates to read: readings (the default) or forecasts.")
  private Dataset dataset = Dataset.READINGS;

  @Option(
      names = "--granularity",
      paramLabel = "LENGTH",
      order = 4,
      description = "hour, day (the default), week, month or year.")
  private Granularity granularity = Granularity.DAY;

  @Option(
      names = "--from",
      paramLabel = "DAY",
      order = 5,
      description =
          "The first local day, as 2017-03-26. Every bucket that overlaps the days is printed."
              + " Default: the earliest.")
  private @Nullable LocalDate from;

  @Option(
      names = "--to",
      paramLabel = "DAY",
      order = 6,
      description = "The last local day. Default: the latest.")
  private @Nullable LocalDate to;

  @Option(
      names = "--ranking",
      paramLabel = "SIDE",
      order = 7,
      description = "Print each bucket's top or bottom consumers instead of the series.")
  private @Nullable Side ranking;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 8,
      description = "table (the default), csv or json.")
  private Printer.Format format = Printer.Format.TABLE;

  @Override
  protected void execute(Settings settings, Console console)
      throws IOException, InterruptedException {
    Query query =
        new Query(
            dataset,
            Keys.normalize(group),
            Keys.normalize(area),
            granularity,
            Interval.of(from, to),
            Optional.ofNullable(ranking),
            format);
    // Not through the console, which would change the control characters in CSV's text.
    query.run(
        settings,
        TableJobs.conf(getConf(), settings, false),
        command.commandLine().getOut(),
        console);
  }
}
