package io.meterflow.aggregate.files;

import io.meterflow.fleet.FileFleet;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.spreading.EstimateTrial;
import io.meterflow.readings.members.MasterFiles;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.settings.Settings;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The check-estimates command. */
@Command(
    name = "check-estimates",
    sortOptions = false,
    header = "Measure how well gaps would be estimated in your own readings.",
    customSynopsis = "meterflow check-estimates --readings PATH... [OPTION...] [key=value...]",
    description = {
      "",
      "Hides stretches of 3, 24 and 168 hours, with and without a register across them, and"
          + " estimates them. Prints the hourly error beside that of the industry's rule. Of a"
          + " large fleet it takes 1,000 meters. It writes no files.",
      ""
    },
    footer = {
      "",
      "Example:",
      "  meterflow check-estimates --readings examples/readings.csv \\",
      "      --zone Europe/Madrid"
    })
public final class CheckEstimatesCommand extends JobCommand {
  @Option(
      names = "--readings",
      required = true,
      arity = "1..*",
      paramLabel = "PATH",
      order = 1,
      description = "Over three weeks of readings, of meters that are read several times a day.")
  private List<String> readings;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      order = 2,
      description = "The meters' zone. Default: UTC.")
  private @Nullable String zone;

  @Option(
      names = "--holidays",
      paramLabel = "FILE",
      order = 3,
      description = "A day on each line. Those days count as Sundays.")
  private @Nullable String holidays;

  @Option(
      names = "--yarn",
      order = 4,
      description = "Run on YARN: that of the configured cluster, or else the sandbox's.")
  private boolean yarn;

  @Override
  protected void execute(Settings loaded, Console console)
      throws IOException, InterruptedException {
    Settings settings =
        loaded.withOption("meterflow.zone", zone).with("meterflow.booking", "spread");
    Configuration conf = fileJobConf(settings, yarn);
    Places places = new Places(conf, settings);
    List<FileStatus> files = InputPaths.expand(places.inputs(readings), conf);
    MasterFiles master = MasterFiles.of(null, null, null, holidays).in(places);
    try (Workspace workspace = Workspace.open(conf, settings, console)) {
      FileFleet fleet =
          new FileFleet(Map.of(Dataset.READINGS, files), master, settings, workspace, console);
      console.print(describe(EstimateCheck.run(workspace, fleet, console)));
    }
  }

  private static String describe(Map<EstimateCheck.Trial, EstimateTrial.Errors> results) {
    List<String> lines =
        new ArrayList<>(
            List.of(
                "The hourly error (WAPE) in hidden stretches, beside that of the industry's rule:",
                "",
                "hidden  register  stretches  Meterflow  industry  ratio"));
    DoubleArrayList ratios = new DoubleArrayList();
    results.forEach(
        (trial, errors) -> {
          if (errors.used() > 0) {
            double ratio =
                errors.industry() > 0
                    ? errors.own() / errors.industry()
                    : errors.own() > 0 ? Double.NaN : 1;
            ratios.add(ratio);
            lines.add(
                String.format(
                    Locale.ROOT,
                    "%4d h  %-8s  %9d  %8.1f%%  %7.1f%%  %5.2f",
                    trial.hours(),
                    trial.withRegister() ? "across" : "none",
                    errors.stretches(),
                    100 * errors.own() / errors.used(),
                    100 * errors.industry() / errors.used(),
                    ratio));
          }
        });
    if (ratios.isEmpty()) {
      throw new BadInputException(
          "No meter has consumption to hide. That needs over "
              + EstimateTrial.LEAD_DAYS
              + " days of a meter that is read several times a day.");
    }
    lines.add("");
    lines.add(
        String.format(
            Locale.ROOT,
            "Meterflow's error is %.2f of the industry's on average.",
            ratios.doubleStream().average().orElseThrow()));
    return String.join("\n", lines);
  }
}
