package io.meterflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.aggregate.AggregateCommand;
import io.meterflow.aggregate.files.CheckEstimatesCommand;
import io.meterflow.cli.inspect.InspectCommand;
import io.meterflow.cli.loader.LoaderCommand;
import io.meterflow.cli.sample.SampleCommand;
import io.meterflow.export.ExportCommand;
import io.meterflow.export.meter.MeterCommand;
import io.meterflow.export.query.QueryCommand;
import io.meterflow.forecast.ForecastCommand;
import io.meterflow.ftpgateway.FtpCommand;
import io.meterflow.ingest.IngestCommand;
import io.meterflow.operations.BackupCommand;
import io.meterflow.operations.ControlCommand;
import io.meterflow.operations.DdlCommand;
import io.meterflow.operations.DeployCommand;
import io.meterflow.operations.EraseCommand;
import io.meterflow.operations.LogsCommand;
import io.meterflow.operations.RerunCommand;
import io.meterflow.operations.RestoreCommand;
import io.meterflow.operations.RunCommand;
import io.meterflow.operations.ScheduleCommand;
import io.meterflow.operations.StageCommand;
import io.meterflow.operations.StatusCommand;
import io.meterflow.operations.SubmitCommand;
import io.meterflow.phasor.PhasorCommand;
import io.meterflow.plugoutliers.PlugsCommand;
import io.meterflow.recordfinder.FindCommand;
import io.meterflow.runtime.Background;
import io.meterflow.runtime.command.Commands;
import io.meterflow.sandbox.FsCommand;
import io.meterflow.sandbox.SandboxCommand;
import io.meterflow.usage.UsageCommand;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.List;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The meterflow command. */
@Command(
    name = "meterflow",
    mixinStandardHelpOptions = true,
    versionProvider = Meterflow.Version.class,
    header = "Hadoop jobs for utility meter and grid data.",
    synopsisSubcommandLabel = "COMMAND",
    commandListHeading = "%nCommands:%n",
    footer = {
      "",
      "Example:",
      "  meterflow sample --out fleet",
      "  meterflow aggregate --readings fleet/readings.csv --groups fleet/groups.csv \\",
      "      --users fleet/users.csv --out totals",
      "",
      "'meterflow COMMAND --help' describes a command. The exit status is 0 when done, 2 for a"
          + " wrong command, setting or input, and 1 for anything else."
    })
public final class Meterflow {
  private static final List<Class<?>> COMMANDS =
      List.of(
          AggregateCommand.class,
          IngestCommand.class,
          ExportCommand.class,
          QueryCommand.class,
          MeterCommand.class,
          UsageCommand.class,
          ForecastCommand.class,
          CheckEstimatesCommand.class,
          FindCommand.class,
          DeployCommand.class,
          StageCommand.class,
          RunCommand.class,
          SubmitCommand.class,
          ScheduleCommand.class,
          RerunCommand.class,
          StatusCommand.class,
          DdlCommand.class,
          EraseCommand.class,
          LogsCommand.class,
          ControlCommand.Suspend.class,
          ControlCommand.Resume.class,
          ControlCommand.Kill.class,
          BackupCommand.class,
          RestoreCommand.class,
          DemoCommand.class,
          InspectCommand.class,
          PlugsCommand.class,
          LoaderCommand.class,
          PhasorCommand.class,
          FtpCommand.class,
          SampleCommand.class,
          SandboxCommand.class,
          FsCommand.class,
          CompletionCommand.class);

  private Meterflow() {}

  public static void main(String[] arguments) {
    // Log4j takes a while to start, so it does that beside the command line.
    Background.start(() -> LoggerFactory.getLogger(Meterflow.class));
    CommandLine command = commandLine(arguments);
    if (Meterflow.class.getResource("/org/apache/hadoop/hbase/HConstants.class") != null) {
      keepStrayTracesOffTheTerminal(command);
    }
    System.exit(Commands.run(command, arguments));
  }

  /** HBase's client prints a stack trace whenever a scan fails, even one that it then retries. */
  private static void keepStrayTracesOffTheTerminal(CommandLine command) {
    PrintWriter terminal = command.getErr();
    command.setErr(terminal);
    Thread.currentThread()
        .setUncaughtExceptionHandler((main, failure) -> failure.printStackTrace(terminal));
    try {
      System.setErr(
          new PrintStream(
              new FileOutputStream(System.getProperty("meterflow.log", ""), true), true, UTF_8));
    } catch (FileNotFoundException noLog) {
      LoggerFactory.getLogger(Meterflow.class).debug("There is no log to print to", noLog);
    }
  }

  /** Builds only the command that is named, or all of them where none is. */
  static CommandLine commandLine(String... arguments) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                command ->
                    arguments.length > 0
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
            .toList();
    CommandLine root = new CommandLine(new Meterflow());
    (named.isEmpty() ? COMMANDS : named).forEach(root::addSubcommand);
    return root;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Meterflow " + Meterflow.class.getPackage().getImplementationVersion()};
    }
  }
}
