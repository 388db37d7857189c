package io.meterflow.phasor.job;

import io.meterflow.phasor.points.Point;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.output.OutputKind;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counters;
import picocli.CommandLine.Option;

/** A command that analyses archives by point and time block. */
public abstract class BlockCommand extends ArchiveCommand {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      order = 1,
      description = "The output folder: new, empty, or earlier output to replace.")
  private String out;

  @Option(
      names = "--block",
      paramLabel = "LENGTH",
      order = 2,
      description = "The length of a time block, as 10s, 15m, 1h or 1d. Default: ${DEFAULT-VALUE}.")
  private String block = "1h";

  @Option(
      names = "--yarn",
      order = 20,
      description = "Run on YARN: that of the configured cluster, or else the sandbox's.")
  private boolean yarn;

  protected OutputKind kind() {
    return OutputKind.PHASOR_ANALYSIS;
  }

  /** Refuses wrong settings before anything is read. */
  protected abstract void check(Settings settings);

  /** Runs the job and writes its files. Returns words for what it did. */
  protected abstract String runJob(BlockJob job, Map<Integer, Point> metadata, Console console)
      throws IOException, InterruptedException;

  @Override
  protected final void perform(Settings settings, Console console)
      throws IOException, InterruptedException {
    TimeBlocks blocks = new TimeBlocks(TimeBlocks.length("--block", block));
    check(settings);
    Configuration conf = fileJobConf(settings, yarn);
    Found found = find(paths(), conf, settings);
    ArchiveInput input = found.input();
    try (ArchiveRun run = new ArchiveRun(found.output(kind(), out), conf, settings, console)) {
      String done =
          runJob(
              new BlockJob(run, input, found.metadata(), blocks, settings),
              found.metadata(),
              console);
      run.folder().publish();
      console.print(done + " to " + UserPaths.show(run.folder().target()) + ".");
    }
  }

  protected static String summary(Counters counters, Console console) {
    long samples = counters.findCounter(BlockReducer.Done.SAMPLES).getValue();
    if (samples == 0) {
      console.warn("The archives have no sample of the wanted points and times.");
    }
    return "Read "
        + Words.counted(samples, "sample")
        + " of "
        + Words.counted(counters.findCounter(BlockReducer.Done.POINTS).getValue(), "point")
        + ". Wrote "
        + Words.counted(counters.findCounter(BlockReducer.Done.ROWS).getValue(), "row");
  }
}
