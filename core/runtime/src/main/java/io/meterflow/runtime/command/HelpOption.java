package io.meterflow.runtime.command;

import picocli.CommandLine.Option;

/** The option of every command. picocli's standard one would bring --version with it. */
public final class HelpOption {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      order = 101,
      description = "Show this help.")
  boolean wanted;
}
