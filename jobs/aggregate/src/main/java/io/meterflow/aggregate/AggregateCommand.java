package io.meterflow.aggregate;

import io.meterflow.aggregate.daiad.DaiadJob;
import io.meterflow.aggregate.daiad.DaiadParameters;
import io.meterflow.aggregate.files.FileAggregation;
import io.meterflow.aggregate.files.FileRequest;
import io.meterflow.aggregate.tables.TableAggregation;
import io.meterflow.aggregate.tables.TableRequest;
import io.meterflow.engine.plan.Request;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.readings.members.MasterFiles;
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
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.util.ToolRunner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The aggregate command, for {@code bin/meterflow} and for {@code hadoop jar}. */
@Command(
    name = "aggregate",
    sortOptions = false,
    header = "Total meter readings for each group, from the hour to the year.",
    customSynopsis = {
      "meterflow aggregate --readings PATH... --out DIR [OPTION...] [key=value...]",
      "       meterflow aggregate --tables KIND --groups FILE [OPTION...]",
      "           [key=value...]",
      "       meterflow aggregate daiad.mapreduce.job.name=NAME [key=value...]",
    },
    description = {
      "",
      "Writes each group's sum, minimum, maximum and average, and its top and bottom consumers, in"
          + " the group's local time. A PATH is a file, folder or glob on any Hadoop file system,"
          + " plain or compressed. conf/meterflow.properties lists the settings.",
      ""
    },
    footer = {
      "",
      "Examples:",
      "  meterflow aggregate --readings examples/readings.csv --out out \\",
      "      --groups examples/groups.csv --users examples/users.csv",
      "  meterflow aggregate --readings 'data/*.csv.gz' --zone Europe/Madrid \\",
      "      --from 2024-03-01 --to 2024-03-31 --out march input.scale=0.001",
      "  meterflow aggregate --tables readings --groups examples/groups.csv",
      "  meterflow aggregate daiad.mapreduce.job.name=meter-data-pre-aggregation \\",
      "      daiad.mapreduce.job.local.cache=examples \\",
      "      daiad.interval.from=01/03/2024 daiad.interval.to=31/03/2024"
    })
public final class AggregateCommand extends JobCommand {
  @Option(
      names = "--readings",
      arity = "1..*",
      paramLabel = "PATH",
      order = 1,
      description = "Meter readings. Where two files disagree, the later wins.")
  private List<String> readings = new ArrayList<>();

  @Option(
      names = "--forecasts",
      arity = "1..*",
      paramLabel = "PATH",
      order = 2,
      description = "Forecasts, aggregated in the same way.")
  private List<String> forecasts = new ArrayList<>();

  @Option(
      names = "--groups",
      paramLabel = "FILE",
      order = 3,
      description =
          "Lines of type;group key;area key;serial;time zone. Default: one group of every meter.")
  private @Nullable String groups;

  @Option(
      names = "--users",
      paramLabel = "FILE",
      order = 4,
      description = "Lines of serial;user key;username, to name consumers in the rankings.")
  private @Nullable String users;

  @Option(
      names = "--meters",
      paramLabel = "FILE",
      order = 4,
      description =
          "Supply points, swaps and multipliers. On tables, it stays until another is given.")
  private @Nullable String meters;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      order = 5,
      description = "The output folder: new, empty, or earlier output to replace.")
  private @Nullable String out;

  @Option(
      names = "--from",
      paramLabel = "DAY",
      order = 6,
      description =
          "The first local day, as 2017-03-26. Every bucket that overlaps the days is computed"
              + " whole.")
  private @Nullable LocalDate from;

  @Option(names = "--to", paramLabel = "DAY", order = 7, description = "The last local day.")
  private @Nullable LocalDate to;

  @Option(
      names = "--top",
      paramLabel = "K",
      order = 8,
      description = "Consumers in each ranking. Default: 10.")
  private @Nullable String top;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      order = 9,
      description =
          "The zone of times with no offset, of each meter's totals and of the default group."
              + " Default: the groups' zone, else UTC.")
  private @Nullable String zone;

  @Mixin private MeterFileOptions meterFiles;

  @Option(
      names = "--holidays",
      paramLabel = "FILE",
      order = 10,
      description = "A day on each line. In estimates, those days count as Sundays.")
  private @Nullable String holidays;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 11,
      description = "The format of the result files: csv (the default) or parquet.")
  private ResultFormat format = ResultFormat.CSV;

  @Option(
      names = "--yarn",
      order = 12,
      description = "Run on YARN: that of the configured cluster, or else the sandbox's.")
  private boolean yarn;

  @Option(
      names = "--tables",
      paramLabel = "KIND",
      order = 13,
      description =
          "Aggregate the readings or the forecasts in HBase, not files: the days that changed since"
              + " the last run, and those of --from and --to.")
  private @Nullable Dataset tables;

  @Option(
      names = "--allow-empty",
      order = 14,
      description = "On tables: withdraw the readings that have expired in DAIAD's table by time.")
  private boolean allowEmpty;

  @Option(
      names = "--prune",
      order = 15,
      description =
          "On tables: list and remove the rows of groups that are not in the groups file.")
  private boolean prune;

  @Option(
      names = "--restate",
      order = 16,
      description =
          "On tables: apply the member files from --from on, even to days that were run with other"
              + " members.")
  private boolean restate;

  public static void main(String[] arguments) throws Exception {
    Commands.exitIfFailed(ToolRunner.run(new AggregateCommand(), arguments));
  }

  @Override
  protected void execute(Settings loaded, Console console)
      throws IOException, InterruptedException {
    Settings settings =
        meterFiles
            .applyTo(loaded)
            .withOption("meterflow.top", top)
            .withOption("meterflow.zone", zone);
    if (settings.find(Settings.DAIAD_JOB).isPresent()) {
      runDaiadJob(settings.withOption(DaiadParameters.TOP, top), console);
      return;
    }
    DaiadParameters.warnOfUnused(settings, console);
    if (tables == null) {
      aggregateFiles(settings, console);
    } else {
      aggregateTables(tables, settings, console);
    }
  }

  private void runDaiadJob(Settings settings, Console console)
      throws IOException, InterruptedException {
    if (hasFileOptions()
        || Stream.of(tables, groups, users, meters, holidays, from, to)
            .anyMatch(Objects::nonNull)) {
      throw new BadInputException(
          "With "
              + Settings.DAIAD_JOB
              + ", the daiad.* settings name the tables, files and days. Leave out the options that"
              + " do, or clear the name with "
              + Settings.DAIAD_JOB
              + "=");
    }
    DaiadJob.run(
        DaiadParameters.from(settings, allowEmpty, prune),
        TableJobs.conf(getConf(), settings, yarn),
        console);
  }

  private boolean hasFileOptions() {
    return !readings.isEmpty()
        || !forecasts.isEmpty()
        || out != null
        || meterFiles.any()
        || format != ResultFormat.CSV;
  }

  private void aggregateTables(Dataset dataset, Settings settings, Console console)
      throws IOException, InterruptedException {
    if (groups == null || hasFileOptions()) {
      throw new BadInputException(
          "--tables needs --groups FILE, and takes no --readings, --forecasts, --out, --format,"
              + " --meter-days or --meter-hours. 'meterflow ingest' loads files, and 'meterflow"
              + " export' writes them.");
    }
    Optional<DayRange> days =
        from == null && to == null ? Optional.empty() : Optional.of(Interval.of(from, to));
    TableRequest request =
        new TableRequest(
            dataset,
            MasterFiles.of(groups, users, meters, holidays),
            (rules, republish) -> Request.of(days, rules, restate, allowEmpty, republish),
            prune,
            settings);
    TableAggregation.run(request, TableJobs.conf(getConf(), settings, yarn), console);
  }

  private void aggregateFiles(Settings settings, Console console)
      throws IOException, InterruptedException {
    if (allowEmpty || prune || restate) {
      throw new BadInputException(
          "--allow-empty, --prune and --restate go with --tables. Leave them out.");
    }
    Map<Dataset, List<String>> inputs =
        new EnumMap<>(Map.of(Dataset.READINGS, readings, Dataset.FORECASTS, forecasts));
    inputs.values().removeIf(List::isEmpty);
    if (inputs.isEmpty() || out == null || out.isBlank()) {
      throw new BadInputException(
          "Give the input with --readings PATH, and the output folder with --out DIR. See"
              + " 'meterflow aggregate --help'.");
    }
    FileRequest request =
        new FileRequest(
            inputs,
            MasterFiles.of(groups, users, meters, holidays),
            out,
            format,
            Interval.of(from, to),
            settings);
    FileAggregation.run(request, fileJobConf(settings, yarn), console);
  }
}
