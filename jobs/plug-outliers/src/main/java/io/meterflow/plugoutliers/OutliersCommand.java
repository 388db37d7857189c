package io.meterflow.plugoutliers;

import io.meterflow.plugoutliers.job.OutlierJob;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The plugs outliers command. */
@Command(
    name = "outliers",
    sortOptions = false,
    header = "For each house and hour, the share of plugs whose median load is above the house's.",
    customSynopsis = "meterflow plugs outliers PATH... --out DIR [OPTION...] [key=value...]",
    description = {
      "",
      "Lines are id,time,plug,household,house,load, or have the seven columns of DEBS 2014. Hours"
          + " count from the smallest time. Writes outliers.csv.",
      ""
    },
    footer = {"", "Example:", "  meterflow plugs outliers 'plugs/*.csv.gz' --out outliers"})
final class OutliersCommand extends JobCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A file, folder or glob on any Hadoop file system, plain or compressed.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      order = 1,
      description = "The output folder: new, empty, or earlier output to replace.")
  private String out = "";

  @Option(
      names = "--yarn",
      order = 2,
      description = "Run on YARN: that of the configured cluster, or else the sandbox's.")
  private boolean yarn;

  @Override
  protected void execute(Settings settings, Console console)
      throws IOException, InterruptedException {
    OutlierJob.run(paths, out, settings, fileJobConf(settings, yarn), console);
  }
}
