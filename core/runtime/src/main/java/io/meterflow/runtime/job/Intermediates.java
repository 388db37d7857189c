package io.meterflow.runtime.job;

import io.meterflow.runtime.Folders;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.CombineSequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/** The files through which one job feeds the next. */
public final class Intermediates {
  private Intermediates() {}

  /** Makes a job write its keys, with packed values, to a folder. */
  public static void writeTo(Job job, Path folder, Class<? extends Writable> key) {
    job.setOutputKeyClass(key);
    job.setOutputValueClass(BytesWritable.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    FileOutputFormat.setOutputPath(job, folder);
  }

  /** Makes a job read such a folder, and returns the number of tasks that its size calls for. */
  public static int readFrom(Job job, Path folder, long smallestShare, long largestShare)
      throws IOException {
    return readFrom(job, List.of(folder), smallestShare, largestShare);
  }

  /** The same for several folders of one file system. */
  public static int readFrom(Job job, List<Path> folders, long smallestShare, long largestShare)
      throws IOException {
    Path[] paths = folders.toArray(Path[]::new);
    Configuration conf = job.getConfiguration();
    long bytes =
        Stream.of(
                paths[0]
                    .getFileSystem(conf)
                    .listStatus(paths, path -> !path.getName().startsWith("_")))
            .mapToLong(FileStatus::getLen)
            .sum();
    int tasks = Engine.tasksFor(conf, bytes, smallestShare, largestShare);
    job.setInputFormatClass(CombineSequenceFileInputFormat.class);
    FileInputFormat.setInputPaths(job, folders.stream().map(Folders::asGlob).toArray(Path[]::new));
    conf.setLong(FileInputFormat.SPLIT_MAXSIZE, Math.max(smallestShare, bytes / tasks));
    Engine.expectMapOutput(conf, bytes / tasks);
    return tasks;
  }
}
