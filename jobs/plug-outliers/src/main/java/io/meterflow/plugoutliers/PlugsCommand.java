package io.meterflow.plugoutliers;

import static java.util.Objects.requireNonNull;

import io.meterflow.runtime.command.Commands;
import io.meterflow.runtime.command.HelpOption;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The plugs command, for {@code bin/meterflow} and for {@code hadoop jar}. */
@Command(
    name = "plugs",
    header = "Find smart plugs that draw more than their house's median.",
    synopsisSubcommandLabel = "COMMAND",
    commandListHeading = "%nCommands:%n",
    subcommands = {GeneratePlugsCommand.class, OutliersCommand.class},
    footer = {
      "",
      "Example:",
      "  meterflow plugs generate 7200 > plugs.csv",
      "  meterflow plugs outliers plugs.csv --out outliers"
    })
public final class PlugsCommand extends Configured implements Tool {
  @Mixin HelpOption help;

  public static void main(String[] arguments) throws Exception {
    Commands.exitIfFailed(ToolRunner.run(new PlugsCommand(), arguments));
  }

  @Override
  public int run(String[] arguments) {
    CommandLine command = new CommandLine(this);
    OutliersCommand outliers =
        requireNonNull(command.getSubcommands().get("outliers")).getCommand();
    outliers.setConf(getConf());
    return Commands.run(command, arguments);
  }
}
