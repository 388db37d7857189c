package io.meterflow.phasor;

import io.meterflow.phasor.generate.GenerateArchivesCommand;
import io.meterflow.phasor.stats.StatsCommand;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Commands;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.util.ToolRunner;
import picocli.CommandLine.Command;

/** The phasor commands, for {@code bin/meterflow} and for {@code hadoop jar}. */
@Command(
    name = "phasor",
    header = "Count, analyse, dump or invent openPDC archives.",
    customSynopsis = "meterflow phasor count|stats|dump|generate ...",
    subcommands = {
      CountCommand.class,
      StatsCommand.class,
      DumpCommand.class,
      GenerateArchivesCommand.class
    },
    description = "",
    commandListHeading = "%nCommands:%n",
    footer = {
      "",
      "Example:",
      "  meterflow phasor generate --out archives",
      "  meterflow phasor stats archives --block 10m --out stats"
    })
public final class PhasorCommand extends JobCommand {
  /**
   * Hadoop passes on the CLASS of `hadoop jar JAR CLASS` as an argument when a jar has a main
   * class.
   */
  public static void main(String[] arguments) throws Exception {
    for (JobCommand command : List.of(new CountCommand(), new PhasorCommand())) {
      if (arguments.length > 0 && arguments[0].equals(command.getClass().getName())) {
        Commands.exitIfFailed(
            ToolRunner.run(command, Arrays.copyOfRange(arguments, 1, arguments.length)));
        return;
      }
    }
    Commands.exitIfFailed(ToolRunner.run(new PhasorCommand(), arguments));
  }

  @Override
  protected void execute(Settings settings, Console console) {
    throw new BadInputException(
        "Give a command: count, stats, dump or generate. See 'meterflow phasor --help'.");
  }
}
