package io.meterflow.phasor;

import io.meterflow.phasor.archive.Archive;
import io.meterflow.phasor.archive.Period;
import io.meterflow.phasor.archive.Samples;
import io.meterflow.phasor.job.ArchiveCommand;
import io.meterflow.phasor.job.ArchiveInput;
import io.meterflow.phasor.job.ArchiveRun;
import io.meterflow.phasor.job.BlockReducer;
import io.meterflow.phasor.job.StoredBlock;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.command.Commands;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.job.TaskFaults;
import io.meterflow.runtime.output.OutputKind;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.util.ToolRunner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The count command, which also takes the arguments of openPDC's sample job. */
@Command(
    name = "count",
    sortOptions = false,
    header = "Count each point's samples.",
    customSynopsis = {
      "meterflow phasor count PATH... --out DIR [OPTION...] [key=value...]",
      "       hadoop jar JAR io.meterflow.phasor.CountCommand [-r N] INPUT OUTPUT"
    },
    description = {
      "",
      "Writes part files with a line of point, tab and count for each point, whatever the samples'"
          + " quality.",
      ""
    },
    footer = {"", "Example:", "  meterflow phasor count archives --out counts"})
public final class CountCommand extends ArchiveCommand {
  private static final int MOST_TASKS = 10_000;
  private static final int BYTES_PER_BLOCK = 32;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      order = 1,
      description = "The output folder: new, empty, or earlier output to replace.")
  private @Nullable String out;

  @Option(
      names = "-r",
      paramLabel = "N",
      order = 2,
      description = "The number of part files. Default: 1.")
  private @Nullable Integer reducers;

  @Option(
      names = "-m",
      paramLabel = "N",
      order = 3,
      description = "About how many map tasks to use. Default: by the input's size.")
  private @Nullable Integer mappers;

  @Option(
      names = "--yarn",
      order = 20,
      description = "Run on YARN: that of the configured cluster, or else the sandbox's.")
  private boolean yarn;

  public static void main(String[] arguments) throws Exception {
    Commands.exitIfFailed(ToolRunner.run(new CountCommand(), arguments));
  }

  @Override
  protected void perform(Settings settings, Console console)
      throws IOException, InterruptedException {
    // Under `meterflow phasor`, a second path is never taken for the output.
    if (out == null && (paths().size() != 2 || commandLine().getParent() != null)) {
      throw new BadInputException(
          "Give the output folder with --out DIR. See 'meterflow phasor count --help'.");
    }
    if (Stream.of(reducers, mappers)
        .anyMatch(tasks -> tasks != null && (tasks < 1 || tasks > MOST_TASKS))) {
      throw new BadInputException(
          "Give -r and -m a number from 1 to " + Words.number(MOST_TASKS) + ".");
    }
    Configuration conf = fileJobConf(settings, yarn);
    Found found = find(out == null ? paths().subList(0, 1) : paths(), conf, settings);
    ArchiveInput input = found.input();
    try (ArchiveRun run =
        new ArchiveRun(
            found.output(OutputKind.PHASOR_COUNTS, out == null ? paths().get(1) : out),
            conf,
            settings,
            console)) {
      Counters counters = run.workspace().run(job(run, input), "Counting");
      for (Path part : run.parts("part-")) {
        try (OutputStream copy = run.folder().create(part.getName())) {
          run.copy(part, copy);
        }
      }
      run.folder().publish();
      console.print(
          "Counted "
              + Words.counted(counters.findCounter(BlockReducer.Done.SAMPLES).getValue(), "sample")
              + " of "
              + Words.counted(
                  counters.findCounter(TaskCounter.REDUCE_OUTPUT_RECORDS).getValue(), "point")
              + ". Wrote "
              + UserPaths.show(run.folder().target())
              + ".");
    }
  }

  private Job job(ArchiveRun run, ArchiveInput input) throws IOException {
    long blocks = input.archives().stream().mapToLong(Archive::blocks).sum();
    Job job = run.newJob("count", input, blocks * BYTES_PER_BLOCK, getClass());
    job.setMapperClass(CountMapper.class);
    job.setCombinerClass(LongSumReducer.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(IntWritable.class);
    job.setOutputValueClass(LongWritable.class);
    job.setNumReduceTasks(reducers == null ? Math.max(1, job.getNumReduceTasks()) : reducers);
    if (mappers != null) {
      FileInputFormat.setMaxInputSplitSize(job, input.bytes() / mappers + 1);
    }
    return job;
  }

  static final class CountMapper
      extends Mapper<NullWritable, StoredBlock, IntWritable, LongWritable> {
    private Period period;

    @Override
    public void run(Context context) throws IOException, InterruptedException {
      TaskFaults.report(context, () -> super.run(context));
    }

    @Override
    protected void setup(Context context) {
      period = ArchiveInput.CACHED.load(context.getConfiguration()).selection().period();
    }

    @Override
    protected void map(NullWritable nothing, StoredBlock block, Context context)
        throws IOException, InterruptedException {
      Samples samples = block.samples();
      int count = 0;
      for (int i = 0; i < samples.size(); i++) {
        count += period.contains(samples.time(i)) ? 1 : 0;
      }
      if (count > 0) {
        context.write(new IntWritable(block.point()), new LongWritable(count));
        context.getCounter(BlockReducer.Done.SAMPLES).increment(count);
      }
    }
  }
}
