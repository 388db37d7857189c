package io.meterflow.fleet;

import io.meterflow.meters.Dataset;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.cluster.TableJobs;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the commands share that go over each supply point of files or of the store. */
public abstract class FleetCommand extends JobCommand {
  @Option(
      names = "--readings",
      arity = "1..*",
      paramLabel = "PATH",
      order = 1,
      description = "Files, folders or globs of meter readings.")
  protected List<String> readings = new ArrayList<>();

  @Option(
      names = "--tables",
      paramLabel = "KIND",
      order = 2,
      description =
          "readings: read those in HBase, with the meters file, holidays and zone of the last"
              + " aggregation.")
  private @Nullable Dataset tables;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      order = 3,
      description = "The output folder: new, empty, or earlier output to replace.")
  protected String out;

  @Option(
      names = "--yarn",
      order = 21,
      description = "Run on YARN: that of the configured cluster, or else the sandbox's.")
  private boolean yarn;

  protected final void checkInputAndOutput(String command) {
    if (readings.isEmpty() == (tables == null) || tables == Dataset.FORECASTS || out.isBlank()) {
      throw new BadInputException(
          "Give either --readings PATH or --tables readings, and the output folder with --out DIR."
              + " See 'meterflow "
              + command
              + " --help'.");
    }
  }

  protected final Configuration jobConf(Settings settings) throws IOException {
    return tables == null ? fileJobConf(settings, yarn) : TableJobs.conf(getConf(), settings, yarn);
  }
}
