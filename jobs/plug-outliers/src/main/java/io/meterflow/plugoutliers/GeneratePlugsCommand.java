package io.meterflow.plugoutliers;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.HelpOption;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The plugs generate command. */
@Command(
    name = "generate",
    sortOptions = false,
    header = "Invent smart-plug readings.",
    customSynopsis = "meterflow plugs generate SECONDS [--seed N] [--start TIME]",
    description = {
      "",
      "Prints a random set of houses, households and plugs to standard error, and a line of"
          + " id,time,plug,household,house,load for each plug and second to standard output. 24"
          + " hours (86400) are about 1 GB.",
      ""
    },
    footer = {"", "Example:", "  meterflow plugs generate 7200 --seed 1 > plugs.csv"})
final class GeneratePlugsCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "SECONDS", description = "How long the plugs report.")
  private int seconds;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The same seed gives the same output. Default: a random one.")
  private long seed = new SplittableRandom().nextInt(Integer.MAX_VALUE);

  @Option(
      names = "--start",
      paramLabel = "TIME",
      description = "The first time, in epoch seconds. Default: ${DEFAULT-VALUE}.")
  private long start = 1_704_067_200;

  @Mixin HelpOption help;

  @Override
  public Integer call() throws IOException {
    if (seconds < 1 || start < 0 || start > Long.MAX_VALUE - seconds) {
      throw new BadInputException(
          "SECONDS must be 1 or more, and --start a time in epoch seconds, 0 or more.");
    }
    Neighbourhood plugs = new Neighbourhood(seed);
    PrintWriter err = spec.commandLine().getErr();
    err.println("Seed " + seed + "\n" + plugs.describe());
    err.flush();
    try {
      // System.out would hide a full disk.
      plugs.write(start, seconds, new FileOutputStream(FileDescriptor.out));
    } catch (IOException failed) {
      // A reader such as head has had enough.
      if (!"Broken pipe".equals(failed.getMessage())) {
        throw new IOException("Cannot write the readings: " + failed.getMessage(), failed);
      }
    }
    return 0;
  }
}
