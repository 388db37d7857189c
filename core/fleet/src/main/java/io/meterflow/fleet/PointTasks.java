package io.meterflow.fleet;

import io.meterflow.runtime.job.Intermediates;
import java.io.IOException;
import java.time.ZoneId;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.util.ReflectionUtils;

/** Tells a job's tasks which {@link PointTask} they are. */
final class PointTasks {
  private static final String FACTORY = "meterflow.internal.point-task";
  private static final String ZONE = "meterflow.internal.point-zone";

  private PointTasks() {}

  static void configure(
      Job job, Class<? extends PointTask.Factory> work, ZoneId zone, Path output) {
    job.getConfiguration().setClass(FACTORY, work, PointTask.Factory.class);
    job.getConfiguration().set(ZONE, zone.getId());
    Intermediates.writeTo(job, output, LongWritable.class);
  }

  static ZoneId zone(TaskAttemptContext task) {
    return ZoneId.of(task.getConfiguration().get(ZONE));
  }

  static PointTask open(TaskAttemptContext task, PointTask.Surroundings fleet)
      throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    return ReflectionUtils.newInstance(conf.getClass(FACTORY, null, PointTask.Factory.class), conf)
        .open(task, fleet);
  }
}
