package io.meterflow.readings.mapreduce;

import io.meterflow.readings.formats.Source;
import io.meterflow.readings.members.LookAlikes;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.MapProgress;
import io.meterflow.runtime.job.Workspace;
import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.security.TokenCache;

/**
 * Reads files of readings as serials with packed series. Small files share a split, and large ones
 * are cut. {@link MeterReader} is the other end, in the reducer.
 */
public final class ReadingsInputFormat extends CombineFileInputFormat<Text, BytesWritable> {
  private static final long SMALLEST_SHARE = 4L << 20;
  private static final long LARGEST_SHARE = 256L << 20;

  /** A line of text is about six times as long as its packed reading. */
  private static final int PACKING_RATIO = 6;

  /**
   * A larger input may have so many meters that a task must send each several times. Its tasks sort
   * in small spills, which leaves their memory for collecting readings.
   */
  private static final long LARGE_INPUT = 2L << 30;

  private static final long SMALL_SPILL = 10L << 20;

  private final Set<Path> splittable = new HashSet<>();

  /** Sets up a job's map side, and as many reducers as the input needs. */
  public static void configure(Workspace workspace, Job job, InputFiles input) throws IOException {
    Configuration conf = job.getConfiguration();
    InputFiles.CACHED.attach(workspace, job, input.forTasks(workspace));
    MapProgress.expect(job, input.textBytes());
    job.setInputFormatClass(ReadingsInputFormat.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setPartitionerClass(SerialPartitioner.class);
    List<Source> tables = tables(input);
    workspace.addCode(job, Source.libraries(tables));
    long stored = lengths(tables).values().stream().mapToLong(Long::longValue).sum();
    // Each task sends a record for each meter. Only on a cluster do more tasks find more cores.
    long largest = Engine.inProcess(conf) ? 2 * LARGEST_SHARE : LARGEST_SHARE;
    int tasks = Engine.tasksFor(conf, input.textBytes(), SMALLEST_SHARE, largest);
    Engine.suggest(conf, SPLIT_MAXSIZE, Math.max(1, stored / tasks));
    Engine.suggest(
        conf,
        MRJobConfig.NUM_REDUCES,
        Engine.tasksFor(conf, input.textBytes(), SMALLEST_SHARE, 4 * LARGEST_SHARE));
    Engine.expectMapOutput(
        conf,
        input.textBytes() > LARGE_INPUT ? SMALL_SPILL : input.textBytes() / tasks / PACKING_RATIO);
  }

  @Override
  protected List<FileStatus> listStatus(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    List<Source> tables = tables(InputFiles.CACHED.load(conf));
    Map<Path, Long> files = lengths(tables);
    TokenCache.obtainTokensForNamenodes(
        job.getCredentials(), files.keySet().toArray(Path[]::new), conf);
    // The tables of a zip or a workbook can go to different tasks, though each is read whole.
    tables.stream()
        .filter(table -> table.isSplittable() || table.anchor() > 0)
        .forEach(table -> splittable.add(table.path()));
    return files.entrySet().stream()
        .map(file -> new FileStatus(file.getValue(), false, 1, 0, 0, file.getKey()))
        .toList();
  }

  private static List<Source> tables(InputFiles input) {
    return input.files().stream().map(entry -> entry.layout().file()).toList();
  }

  private static Map<Path, Long> lengths(List<Source> tables) {
    Map<Path, Long> files = new LinkedHashMap<>();
    tables.forEach(table -> files.put(table.path(), table.length()));
    return files;
  }

  @Override
  protected boolean isSplitable(JobContext job, Path file) {
    return splittable.contains(file);
  }

  @Override
  public RecordReader<Text, BytesWritable> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return new SeriesRecordReader((CombineFileSplit) split, task);
  }

  /**
   * Spreads serials evenly. Those that look alike meet in one reducer, which can then refuse them.
   */
  public static class SerialPartitioner extends Partitioner<Text, BytesWritable> {
    @Override
    public int getPartition(Text serial, BytesWritable series, int partitions) {
      return Math.floorMod(
          HashCommon.murmurHash3(LookAlikes.fold(serial.toString()).hashCode()), partitions);
    }
  }
}
