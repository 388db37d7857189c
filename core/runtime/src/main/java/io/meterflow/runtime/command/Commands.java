package io.meterflow.runtime.command;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Causes;
import io.meterflow.runtime.Cleanup;
import io.meterflow.runtime.FullDisk;
import io.meterflow.runtime.Versions;
import io.meterflow.runtime.cluster.Kerberos;
import io.meterflow.runtime.settings.Parsers;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSError;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Runs a command: 0 is done, 2 is a wrong command, setting or input, and 1 is anything else. */
public final class Commands {
  public static final int FAILED = 1;
  public static final int BAD_INPUT = 2;

  /** The key has a dot and no slash, which tells a setting from a path such as day=2024-01-01. */
  private static final Pattern SETTING =
      Pattern.compile("[A-Za-z][\\w-]*(\\.[\\w-]+)+=.*", Pattern.DOTALL);

  private static final Pattern NO_TICKET =
      Pattern.compile(
          "cannot authenticate via|find any Kerberos tgt|SIMPLE authentication is not enabled");

  private Commands() {}

  /** The command, or subcommand, that some arguments name, ready to run. */
  public static JobCommand parse(Object command, String... arguments) {
    List<CommandLine> named =
        configure(new CommandLine(command)).parseArgs(arguments).asCommandLineList();
    return named.get(named.size() - 1).getCommand();
  }

  private static CommandLine configure(CommandLine command) {
    return command
        .setExpandAtFiles(false)
        .setUnmatchedOptionsAllowedAsOptionParameters(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(LocalDate.class, Commands::day)
        .setParameterExceptionHandler(Commands::wrongUsage)
        .setExecutionExceptionHandler((failure, failed, parsed) -> explain(failure, failed));
  }

  /** For a job jar, whose command may fail to load against the cluster's jars. */
  static int run(Supplier<CommandLine> command, String... arguments) {
    try {
      Versions.requireHadoop();
      return run(command.get(), arguments);
    } catch (BadInputException | LinkageError failure) {
      return explain(failure, new CommandLine(CommandSpec.create().name("meterflow")));
    }
  }

  public static int run(CommandLine command, String... arguments) {
    try {
      return configure(command)
          .execute(
              Stream.of(arguments)
                  .map(
                      argument ->
                          SETTING.matcher(argument).matches()
                              ? SettingOptions.SET + "=" + argument
                              : argument)
                  .toArray(String[]::new));
    } catch (OutOfMemoryError | FSError | LinkageError failure) {
      return explain(failure, command);
    }
  }

  /** Ends a job jar's main. Success returns, so that a caller in the same JVM lives on. */
  public static void exitIfFailed(int status) {
    if (status != 0) {
      System.exit(status);
    }
  }

  private static LocalDate day(String text) {
    try {
      return Parsers.day(text);
    } catch (BadInputException invalid) {
      throw new CommandLine.TypeConversionException(invalid.getMessage());
    }
  }

  private static int wrongUsage(CommandLine.ParameterException wrong, String[] arguments) {
    CommandLine command = wrong.getCommandLine();
    Console.of(command)
        .error(String.valueOf(wrong.getMessage()).replace(SettingOptions.SET + "=", ""));
    CommandLine.UnmatchedArgumentException.printSuggestions(wrong, command.getErr());
    command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    command.getErr().flush();
    return BAD_INPUT;
  }

  private static int explain(Throwable failure, CommandLine command) {
    if (Cleanup.isEnding()) {
      // Its job was stopped and its files were removed on request, which is all that went wrong.
      LoggerFactory.getLogger(Commands.class)
          .info("{} was stopped", command.getCommandName(), failure);
      return FAILED;
    }
    Console console = Console.of(command);
    if (failure instanceof BadInputException) {
      console.error(String.valueOf(failure.getMessage()));
      return BAD_INPUT;
    }
    if (failure instanceof ReportedFailure) {
      console.error(String.valueOf(failure.getMessage()));
      return FAILED;
    }
    LoggerFactory.getLogger(Commands.class).error("{} failed", command.getCommandName(), failure);
    String cause = Causes.of(failure);
    Optional<String> wrongVersion = Versions.explain(cause);
    String log = System.getProperty("meterflow.log");
    console.error(
        wrongVersion.orElse(cause + remedy(cause)) + (log == null ? "" : "\nThe log is " + log));
    return wrongVersion.isPresent() ? BAD_INPUT : FAILED;
  }

  private static String remedy(String cause) {
    if (cause.contains("OutOfMemoryError")) {
      return "\nGive Java more memory, for instance with METERFLOW_OPTS=-Xmx4g.";
    }
    if (cause.contains("ClassNotFoundException") || cause.contains("No FileSystem for scheme")) {
      return "\nIf the cluster's configuration names a class of its own, add that class's jar to"
          + " METERFLOW_CLASSPATH, or under 'hadoop jar' to HADOOP_CLASSPATH.";
    }
    if (NO_TICKET.matcher(cause).find()) {
      return "\nThe cluster asks for Kerberos. " + Kerberos.HOW_TO_LOG_IN;
    }
    return FullDisk.isCauseIn(cause)
        ? "\n"
            + "There is no room for the output or for the working files (meterflow.scratch). Make"
            + " some, and run the command again."
        : "";
  }
}
