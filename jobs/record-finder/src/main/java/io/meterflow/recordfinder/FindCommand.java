package io.meterflow.recordfinder;

import io.meterflow.recordfinder.scripts.BuiltIn;
import io.meterflow.recordfinder.store.StoreOptions;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Commands;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.LocalDate;
import java.util.Optional;
import org.apache.hadoop.util.ToolRunner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The find command, for {@code bin/meterflow} and for {@code hadoop jar}. */
@Command(
    name = "find",
    sortOptions = false,
    header = "Find records in Avro files under yyyy/MM/dd folders.",
    customSynopsis = "meterflow find [--hdir DIR] --spec FILE|JSON [OPTION...] [key=value...]",
    description = {
      "",
      "Prints each record that meets all of the spec's conditions as a line of JSON. A string is a"
          + " regular expression tied to the start of the value, a list means \"one of\", and $gt,"
          + " $gte, $lt and $lte give bounds. See docs/record-finder.md.",
      ""
    },
    footer = {
      "",
      "Example:",
      "  meterflow find --hdir examples/events --spec '{\"spec\": {\"type\": \"LEAK\",",
      "      \"timerange\": [20240301, 20240302]}, \"fields\": [\"meter.serial\", \"time\"]}'"
    })
public final class FindCommand extends JobCommand {
  @Spec private CommandSpec command;

  @Option(
      names = "--hdir",
      paramLabel = "DIR",
      order = 1,
      description =
          "The root of the tree, or a folder, file or glob in it. Default: meterflow.finder.tree.")
  private @Nullable String tree;

  @Option(
      names = "--spec",
      paramLabel = "FILE|JSON",
      order = 2,
      description = "What to find: {\"spec\": {conditions}, \"fields\": [names]}.")
  private @Nullable String spec;

  @Option(
      names = "--day",
      paramLabel = "DAY",
      order = 3,
      description = "Search this day, as 2016-11-30, in place of the spec's timerange.")
  private @Nullable LocalDate day;

  @Option(
      names = "--records-output",
      paramLabel = "FILE",
      order = 4,
      description = "Write the results to this file as a JSON array, and do not print them.")
  private @Nullable String output;

  @Option(
      names = "--schema",
      paramLabel = "FILE",
      order = 5,
      description = "An Avro schema to read every file with. Default: each file's own.")
  private @Nullable String schema;

  @Option(
      names = "--script",
      paramLabel = "SCRIPT",
      order = 6,
      description = "A built-in script, FILE.java or FILE.jar:CLASS. Default: ${DEFAULT-VALUE}.")
  private String script = "RecordFinder";

  @Option(names = "--list-scripts", order = 7, description = "List the built-in scripts.")
  private boolean listScripts;

  @Option(names = "--yarn", order = 8, description = "Run on the cluster or the sandbox.")
  private boolean yarn;

  @Option(
      names = "--verbose",
      order = 9,
      description = "Tell on standard error which days, script and files are used.")
  private boolean verbose;

  @Option(names = "--no-log4j", order = 10, description = "Show no progress bar and no summary.")
  private boolean quiet;

  @Mixin private StoreOptions storeOptions;

  public static void main(String[] arguments) throws Exception {
    Commands.exitIfFailed(ToolRunner.run(new FindCommand(), arguments));
  }

  @Override
  protected void execute(Settings settings, Console console)
      throws IOException, InterruptedException {
    if (listScripts) {
      for (BuiltIn builtIn : BuiltIn.values()) {
        console.print("%-22s%s".formatted(builtIn, builtIn.description()));
      }
      return;
    }
    Optional<String> root =
        Optional.ofNullable(tree).or(() -> settings.find("meterflow.finder.tree"));
    if (root.isEmpty() || spec == null) {
      throw new BadInputException(
          "Give the tree as --hdir or meterflow.finder.tree, and what to find as --spec. See"
              + " 'meterflow find --help'.");
    }
    Find.Request request =
        new Find.Request(
            root.get(),
            spec,
            Optional.ofNullable(day),
            Optional.ofNullable(schema),
            script,
            Optional.ofNullable(output),
            storeOptions.open(),
            verbose,
            quiet);
    PrintWriter out = command.commandLine().getOut();
    new Find(
            request, quiet ? new Console(out, command.commandLine().getErr(), false) : console, out)
        .run(fileJobConf(settings, yarn), settings);
  }
}
