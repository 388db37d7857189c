package io.meterflow.cli.inspect;

import io.meterflow.meters.Dataset;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.formats.Source;
import io.meterflow.readings.layout.Layout;
import io.meterflow.readings.layout.Layouts;
import io.meterflow.readings.text.RowCursor;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Codecs;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The inspect command. */
@Command(
    name = "inspect",
    sortOptions = false,
    header = "Show how a file of readings is understood.",
    customSynopsis = "meterflow inspect FILE [OPTION...] [key=value...]",
    description = {
      "",
      "Prints the layout, the first readings, and the settings that read such files the same way"
          + " every time. If the file is ambiguous or unreadable, prints what was understood and"
          + " the setting that would settle the rest.",
      ""
    },
    footer = {"", "Example:", "  meterflow inspect examples/readings.csv --zone Europe/Madrid"})
public final class InspectCommand extends JobCommand {
  private static final int MOST_TABLES = 5;
  private static final int LINES_OF_AN_UNKNOWN_FILE = 5;

  @Parameters(index = "0", paramLabel = "FILE", description = "A file of readings.")
  private String path = "";

  @Option(names = "--forecasts", order = 1, description = "Read it as forecasts.")
  private boolean forecasts;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      order = 2,
      description = "The zone of times that have no offset. Default: UTC.")
  private @Nullable String zone;

  @Override
  protected void execute(Settings loaded, Console console) throws IOException {
    Settings given = loaded.withOption("meterflow.zone", zone);
    boolean zoneKnown = InputSettings.from(given).zone().isPresent();
    InputSettings settings =
        InputSettings.from(zoneKnown ? given : given.with("meterflow.zone", "UTC"));
    Dataset dataset = forecasts ? Dataset.FORECASTS : Dataset.READINGS;
    Configuration conf = fileJobConf(given, false);
    List<FileStatus> files = InputPaths.expand(List.of(new Places(conf, given).input(path)), conf);
    if (files.size() > 1) {
      throw new BadInputException(
          path + " names " + files.size() + " files. Inspect one at a time.");
    }
    List<Source> tables = Source.in(files.get(0), settings.encoding(), new Codecs(conf), conf);
    List<Layouts.Detected> found;
    try {
      found = Layouts.detect(tables, dataset, settings, conf);
    } catch (BadInputException refused) {
      if (tables.size() == 1) {
        console.print(LayoutText.of(tables.get(0)));
        printHead(tables.get(0), conf, console);
      }
      throw refused;
    }
    if (found.isEmpty()) {
      throw new BadInputException(
          UserPaths.show(files.get(0).getPath()) + " is empty. Check the delivery.");
    }
    for (Layouts.Detected table : found.subList(0, Math.min(MOST_TABLES, found.size()))) {
      Layout layout = table.layout();
      console.print((table.equals(found.get(0)) ? "" : "\n") + LayoutText.of(layout.file()));
      console.print(LayoutText.of(layout, settings, zoneKnown));
      table.notes().forEach(note -> console.warn("In " + layout.file().name() + ", " + note + "."));
      Trial trial = Trial.run(layout, settings, conf);
      console.print("\n" + trial.describe(dataset));
      trial.check();
      console.print("\nSettings to save, for --config:\n" + SavedSettings.of(layout, given));
    }
    if (found.size() > MOST_TABLES) {
      console.print(
          "\nThe file has "
              + Words.counted(found.size() - MOST_TABLES, "more table")
              + " of readings.");
    }
  }

  private static void printHead(Source file, Configuration conf, Console console)
      throws IOException {
    List<String> lines = new ArrayList<>();
    try (RowCursor rows = file.open(conf, ';', 0, file.length())) {
      while (lines.size() < LINES_OF_AN_UNKNOWN_FILE && rows.nextOnTrial()) {
        lines.add("  " + rows.line() + "  " + BadInputException.quote(rows.text()));
      }
    }
    if (!lines.isEmpty()) {
      console.print("\nFirst lines:\n" + String.join("\n", lines) + "\n");
    }
  }
}
