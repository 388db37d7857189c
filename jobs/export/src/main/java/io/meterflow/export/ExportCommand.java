package io.meterflow.export;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.Zones;
import io.meterflow.results.Interval;
import io.meterflow.results.MeterFileOptions;
import io.meterflow.results.ResultFormat;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.cluster.TableJobs;
import io.meterflow.runtime.command.Commands;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.util.ToolRunner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The export command, for {@code bin/meterflow} and for {@code hadoop jar}. */
@Command(
    name = "export",
    sortOptions = false,
    header = "Write the results in HBase as CSV or Parquet files, with a report.",
    customSynopsis = {
      "meterflow export --tables readings|forecasts --groups FILE --from DAY --to DAY",
      "                        --out DIR [OPTION...] [key=value...]",
    },
    description = {
      "",
      "Writes the folder that aggregating files gives, from the rows that 'meterflow aggregate"
          + " --tables' or DAIAD's job stored.",
      ""
    },
    footer = {
      "",
      "Example:",
      "  meterflow export --tables readings --groups examples/groups.csv \\",
      "      --from 2024-03-01 --to 2024-03-31 --out march --format parquet"
    })
public final class ExportCommand extends JobCommand {
  @Option(
      names = "--tables",
      required = true,
      paramLabel = "KIND",
      order = 1,
      description = "Whose aggregates to export: readings or forecasts.")
  private Dataset dataset;

  @Option(
      names = "--groups",
      required = true,
      paramLabel = "FILE",
      order = 2,
      description = "The groups to export, as lines of type;group key;area key;serial;time zone.")
  private String groups;

  @Option(
      names = "--from",
      required = true,
      paramLabel = "DAY",
      order = 3,
      description =
          "The first local day, as 2017-03-26. Every bucket that overlaps the days is exported.")
  private LocalDate from;

  @Option(
      names = "--to",
      required = true,
      paramLabel = "DAY",
      order = 4,
      description = "The last local day.")
  private LocalDate to;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      order = 5,
      description = "The output folder: new, empty, or earlier output to replace.")
  private String out;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 6,
      description = "The format of the result files: csv (the default) or parquet.")
  private ResultFormat format = ResultFormat.CSV;

  @Option(
      names = "--users",
      paramLabel = "FILE",
      order = 7,
      description =
          "Lines of serial;user key;username, to name consumers stored without a user, and those"
              + " with leaks and gaps.")
  private @Nullable String users;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      order = 8,
      description =
          "The zone of meter-days.csv and meter-hours.csv. Default: the groups' zone, else UTC.")
  private @Nullable String zone;

  @Option(
      names = "--ingest-report",
      paramLabel = "DIR",
      order = 9,
      description =
          "A folder of 'meterflow ingest --report', for report.html to show what was rejected. May"
              + " be repeated.")
  private List<String> ingestReports = new ArrayList<>();

  @Option(
      names = "--bands",
      paramLabel = "FILE",
      order = 10,
      description =
          "A group-forecasts.csv of 'meterflow forecast', for report.html to show its bands. May be"
              + " repeated.")
  private List<String> bands = new ArrayList<>();

  @Mixin private MeterFileOptions meterFiles;

  @Option(
      names = "--holidays",
      paramLabel = "FILE",
      order = 22,
      description =
          "For each meter's totals: days that count as Sundays. Default: those of the last"
              + " aggregation.")
  private @Nullable String holidays;

  public static void main(String[] arguments) throws Exception {
    Commands.exitIfFailed(ToolRunner.run(new ExportCommand(), arguments));
  }

  @Override
  protected void execute(Settings loaded, Console console)
      throws IOException, InterruptedException {
    if (out.isBlank()) {
      throw new BadInputException("--out is empty. Give the output folder.");
    }
    Settings zoned = meterFiles.applyTo(loaded).withOption("meterflow.zone", zone);
    Settings settings =
        zoned
            .find("meterflow.zone", Zones::parse)
            .map(known -> zoned.with("meterflow.zone", known.getId()))
            .orElse(zoned);
    ExportRequest request =
        new ExportRequest(
            dataset,
            groups,
            Optional.ofNullable(users),
            Optional.ofNullable(holidays),
            Interval.of(from, to),
            out,
            format,
            settings,
            ingestReports,
            bands);
    Export.run(request, TableJobs.conf(getConf(), settings, false), console);
  }
}
