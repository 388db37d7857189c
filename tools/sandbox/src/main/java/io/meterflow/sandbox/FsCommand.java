package io.meterflow.sandbox;

import io.meterflow.runtime.cluster.Cluster;
import io.meterflow.runtime.command.Commands;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.HelpOption;
import io.meterflow.runtime.command.SettingOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.util.ToolRunner;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The fs command. */
@Command(
    name = "fs",
    preprocessor = FsCommand.PassThrough.class,
    header = "Run Hadoop's file shell on the cluster or the sandbox.",
    customSynopsis = "meterflow fs [--config FILE] [key=value...] -COMMAND [ARGUMENT...]",
    description = "",
    footer = {
      "",
      "Example:",
      "  meterflow fs -put examples /examples",
      "  meterflow fs -ls -h /examples"
    })
public final class FsCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private SettingOptions settingOptions;

  @Parameters(
      arity = "1..*",
      paramLabel = "-COMMAND",
      description = "As for 'hadoop fs'. 'meterflow fs -help' lists the commands.")
  private List<String> words = new ArrayList<>();

  @Mixin HelpOption help;

  @Override
  public Integer call() throws Exception {
    Configuration conf =
        Cluster.find(new Configuration(), settingOptions.load(Console.of(spec.commandLine())))
            .conf();
    Cluster.requireSharedFiles(conf, "The file shell");
    // After the shell's command, a word such as a.b=c is a path, though it was taken for a setting.
    String[] arguments =
        words.stream().map(word -> word.replaceFirst("^--set=", "")).toArray(String[]::new);
    FsShell shell = new FsShell();
    try {
      int status = ToolRunner.run(conf, shell, arguments);
      return status < 0 ? Commands.BAD_INPUT : status;
    } finally {
      shell.close();
    }
  }

  /** Leaves everything from the shell's command on to the shell. */
  static final class PassThrough implements IParameterPreprocessor {
    @Override
    @SuppressWarnings("JdkObsolete") // picocli's own signature.
    public boolean preprocess(
        Stack<String> rest, CommandSpec command, ArgSpec unused, Map<String, Object> info) {
      // The top of the stack, its last element, is the first word.
      for (int at = rest.size() - 1; at >= 0; at--) {
        if (rest.get(at).matches("-[^-].*") && command.findOption(rest.get(at)) == null) {
          rest.add(at + 1, "--");
          break;
        }
      }
      return false;
    }
  }
}
