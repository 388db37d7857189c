package io.meterflow.operations;

import io.meterflow.pipeline.PropertyFiles;
import io.meterflow.pipeline.Root;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;

/** A setting that a pipeline has had, and is not given again, was usually forgotten. */
final class DroppedSettings {
  private static final Pattern DECIDES_TOTALS =
      Pattern.compile(
          "(daiad\\.hbase|input|meterflow\\.(table|estimate|forecast|usage))\\..*"
              + "|meterflow\\.(zone|unit|booking|top|export\\.names)");

  private DroppedSettings() {}

  /** Throws if a setting of the root's last direct run that decides results is missing. */
  static void checkLastRun(Root root, Settings given, Console console) throws IOException {
    check("The last run", PropertyFiles.read(root.fs(), root.state("settings")), given, console);
  }

  /** The given settings whose loss would change the results. */
  static Map<String, String> guarded(Settings settings) {
    Map<String, String> guarded = settings.given();
    guarded.keySet().removeIf(DECIDES_TOTALS.asMatchPredicate().negate());
    return guarded;
  }

  /** Throws if one of those is missing, and warns of any other. The owner starts the message. */
  static void check(String owner, Map<String, String> previous, Settings given, Console console) {
    previous.forEach(
        (key, value) -> {
          if (value.isEmpty() || given.all().containsKey(key)) {
            return;
          }
          String dropped =
              owner + " has the setting " + key + ", and this command was not given it.";
          if (DECIDES_TOTALS.matcher(key).matches()) {
            throw new BadInputException(
                dropped + " Give it again, or add " + key + "= to go back to the default.");
          }
          console.warn(dropped);
        });
  }
}
