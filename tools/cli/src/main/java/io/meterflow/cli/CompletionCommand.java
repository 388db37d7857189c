package io.meterflow.cli;

import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** The completion command. */
@Command(
    name = "completion",
    header = "Print a script for completion in bash and zsh.",
    customSynopsis = "meterflow completion",
    description = "",
    footer = {"", "Example:", "  source <(meterflow completion)"})
final class CompletionCommand extends JobCommand {
  @Override
  protected void execute(Settings settings, Console console) {
    console.print(AutoComplete.bash("meterflow", Meterflow.commandLine()));
  }
}
