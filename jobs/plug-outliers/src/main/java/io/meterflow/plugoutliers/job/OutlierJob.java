package io.meterflow.plugoutliers.job;

import io.meterflow.readings.InputSettings;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.Intermediates;
import io.meterflow.runtime.job.MapProgress;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.OutputKind;
import io.meterflow.runtime.settings.Settings;
import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Runs the job that turns files of plug readings into outliers.csv. */
public final class OutlierJob {
  private static final long SMALLEST_SHARE = 8L << 20;
  private static final long LARGEST_SHARE = 128L << 20;

  /** In process nothing is retried or moved to another host, so fewer tasks are only cheaper. */
  private static final long LARGEST_LOCAL_SHARE = 2L << 30;

  private static final long SMALLEST_REDUCER_SHARE = 256L << 20;
  private static final long LARGEST_REDUCER_SHARE = 8L << 30;

  /** The counts of steady plugs are far smaller still. Others only make the task spill. */
  private static final int TEXT_PER_COUNT_BYTE = 64;

  private final Workspace workspace;
  private final PlugFiles files;
  private final PlugFiles taskFiles;

  private OutlierJob(Workspace workspace, PlugFiles files) throws IOException {
    this.workspace = workspace;
    this.files = files;
    taskFiles = files.forTasks(workspace);
  }

  /** The paths are as the user typed them. */
  public static void run(
      List<String> paths, String out, Settings settings, Configuration conf, Console console)
      throws IOException, InterruptedException {
    InputSettings input = InputSettings.from(settings);
    Places places = new Places(conf, settings);
    List<String> located = new ArrayList<>();
    for (String path : paths) {
      located.add(places.input(path));
    }
    List<FileStatus> found = InputPaths.expand(located, conf);
    Path target = UserPaths.resolve(places.output(out, located), conf);
    try (OutputFolder folder = OutputFolder.open(OutputKind.PLUG_OUTLIERS, target, found, conf);
        Workspace workspace = Workspace.open(conf, settings, console)) {
      PlugFiles files = PlugFiles.inspect(found, input, workspace.conf(), console);
      String summary = new OutlierJob(workspace, files).write(folder, input, console);
      folder.publish();
      console.print(summary);
    }
  }

  private String write(OutputFolder folder, InputSettings input, Console console)
      throws IOException, InterruptedException {
    Job first = newJob("first");
    Origin guess = Earliest.guess(first, files);
    Pass pass = read(first, guess, "Reading");
    pass.check(input.maxRejectedShare());
    Origin origin = RangeNotes.origin(pass.conf(), pass.output());
    if (!origin.equals(guess)) {
      pass = read(newJob("second"), origin, "Reading again");
      pass.check(input.maxRejectedShare());
    }
    long rows = OutlierRows.write(pass.conf(), pass.output(), folder);
    pass.listRejections(folder, console);
    return pass.describe()
        + "\nHour 0 starts at "
        + Long.toUnsignedString(origin.time())
        + (origin.equals(guess)
            ? "."
            : ". The input is not in order of time, so it was read twice.")
        + "\nWrote "
        + Words.counted(rows, "row")
        + " to "
        + UserPaths.show(new Path(folder.target(), OutlierRows.FILE))
        + ".";
  }

  private Pass read(Job job, Origin origin, String activity)
      throws IOException, InterruptedException {
    origin.saveIn(job.getConfiguration());
    Path output = FileOutputFormat.getOutputPath(job);
    return new Pass(files, workspace.conf(), output, workspace.run(job, activity));
  }

  private Job newJob(String outputName) throws IOException {
    Job job = workspace.newJob("plug outliers", OutlierJob.class, TextFile.class, HashCommon.class);
    PlugFiles.CACHED.attach(workspace, job, taskFiles);
    job.setInputFormatClass(RangesInputFormat.class);
    job.setMapperClass(CountingMapper.class);
    job.setMapOutputKeyClass(BytesWritable.class);
    job.setPartitionerClass(MedianReducer.ByHouseHour.class);
    job.setReducerClass(MedianReducer.class);
    Intermediates.writeTo(job, workspace.path(outputName), NullWritable.class);

    Configuration conf = job.getConfiguration();
    long text = files.textBytes();
    long largest = Engine.inProcess(conf) ? LARGEST_LOCAL_SHARE : LARGEST_SHARE;
    int maps = Engine.tasksFor(conf, text, SMALLEST_SHARE, largest);
    Engine.suggest(conf, FileInputFormat.SPLIT_MAXSIZE, Math.max(1, files.storedBytes() / maps));
    Engine.suggest(
        conf,
        MRJobConfig.NUM_REDUCES,
        Engine.tasksFor(conf, text, SMALLEST_REDUCER_SHARE, LARGEST_REDUCER_SHARE));
    // With no reducer there would be no medians, and no error either.
    job.setNumReduceTasks(Math.max(1, job.getNumReduceTasks()));
    Engine.expectMapOutput(conf, text / maps / TEXT_PER_COUNT_BYTE);
    MapProgress.expect(job, text);
    return job;
  }
}
