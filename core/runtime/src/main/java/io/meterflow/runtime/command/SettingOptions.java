package io.meterflow.runtime.command;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The ways in which every command takes settings. */
public final class SettingOptions {
  static final String SET = "--set";

  @Option(
      names = "--config",
      paramLabel = "FILE",
      order = 100,
      description = "A properties file of settings. Arguments of the form key=value override it.")
  private List<Path> files = new ArrayList<>();

  @Option(names = SET, hidden = true)
  private List<String> assignments = new ArrayList<>();

  /** The defaults, then the installation's file, then --config, then the command line. */
  public Settings load(Console console) {
    Settings settings = Settings.DEFAULTS;
    String installed = System.getProperty("meterflow.settings");
    if (installed != null && Files.exists(Path.of(installed))) {
      settings = settings.withFile(Path.of(installed));
    }
    for (Path file : files) {
      settings = settings.withFile(file);
    }
    for (String assignment : assignments) {
      int equals = assignment.indexOf('=');
      if (equals < 0) {
        throw new BadInputException(
            "The setting "
                + BadInputException.quote(assignment)
                + " has no value. Write it as key=value.");
      }
      settings = settings.with(assignment.substring(0, equals), assignment.substring(equals + 1));
    }
    settings.reportPlatformKeys(console::warn);
    return settings;
  }
}
