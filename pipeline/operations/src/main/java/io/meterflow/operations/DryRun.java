package io.meterflow.operations;

import picocli.CommandLine.Option;

/** The option of every command that changes something. */
final class DryRun {
  @Option(names = "--dry-run", order = 90, description = "Check, and say what would be done.")
  boolean wanted;
}
