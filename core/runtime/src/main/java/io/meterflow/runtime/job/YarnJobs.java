package io.meterflow.runtime.job;

import io.meterflow.runtime.OwnedPaths;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.v2.util.MRApps;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** Jobs on YARN outlive their client. Tags let a later run find and stop them. */
public final class YarnJobs {
  private static final long CONNECT_MILLIS = 10_000;

  private YarnJobs() {}

  /** The tag for the jobs of an owner or a run that {@link OwnedPaths} named. */
  public static String tagOf(String owner) {
    return "meterflow-" + owner;
  }

  /** A scheduler's own tags stay, so that it can find the job too. */
  public static void tag(Configuration job, String tag) {
    List<String> tags = new ArrayList<>(job.getTrimmedStringCollection(MRJobConfig.JOB_TAGS));
    tags.add(tag);
    job.set(MRJobConfig.JOB_TAGS, String.join(",", tags));
  }

  /** Kills the unfinished jobs that carry a tag, and waits until they have ended. */
  public static void killTagged(Configuration conf, String tag) throws IOException {
    Configuration impatient = new YarnConfiguration(conf);
    impatient.setLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, CONNECT_MILLIS);
    impatient.setLong(
        YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, CONNECT_MILLIS / 2);
    EnumSet<YarnApplicationState> unfinished =
        EnumSet.complementOf(
            EnumSet.of(
                YarnApplicationState.FINISHED,
                YarnApplicationState.FAILED,
                YarnApplicationState.KILLED));
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(impatient);
      yarn.start();
      for (ApplicationReport job : yarn.getApplications(Set.of(), unfinished, Set.of(tag))) {
        yarn.killApplication(
            job.getApplicationId(), "Its client has died, and another run takes over");
        removeStaged(conf, job);
      }
    } catch (IOException | YarnException failed) {
      throw new IOException(
          "Cannot stop the YARN jobs tagged "
              + tag
              + ", which a dead run left: "
              + failed.getMessage(),
          failed);
    }
  }

  /** A job's master removes its jars and settings, unless YARN kills it. */
  private static void removeStaged(Configuration conf, ApplicationReport job) throws IOException {
    Path staged =
        new Path(
            MRApps.getStagingAreaDir(conf, job.getUser()),
            TypeConverter.fromYarn(job.getApplicationId()).toString());
    OwnedPaths.removeQuietly(staged.getFileSystem(conf), staged);
  }
}
