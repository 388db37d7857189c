package io.meterflow.cli.loader;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The loader command. */
@Command(
    name = "loader",
    header = "Load files with several processes and threads, outside MapReduce.",
    synopsisSubcommandLabel = "COMMAND",
    commandListHeading = "%nCommands:%n",
    subcommands = CountLinesCommand.class,
    footer = {"", "Example:", "  meterflow loader count examples"})
public final class LoaderCommand {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  @SuppressWarnings("UnusedVariable") // picocli reads it.
  private boolean help;
}
