package io.meterflow.operations;

import picocli.CommandLine.Option;

/** The option with which a run changes who belonged to a group on days that were run already. */
final class Restate {
  @Option(
      names = "--restate",
      order = 40,
      description =
          "Apply today's groups and users from the run's first day on, even to days that were run"
              + " with others.")
  boolean wanted;
}
