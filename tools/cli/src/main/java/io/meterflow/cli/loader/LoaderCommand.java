package io.meterflow.cli.loader;

import io.meterflow.runtime.command.HelpOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The loader command. */
@Command(
    name = "loader",
    header = "Load files with several processes and threads, outside MapReduce.",
    synopsisSubcommandLabel = "COMMAND",
    commandListHeading = "%nCommands:%n",
    subcommands = CountLinesCommand.class,
    footer = {"", "Example:", "  meterflow loader count examples"})
public final class LoaderCommand {
  @Mixin HelpOption help;
}
