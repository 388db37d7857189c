package io.meterflow.runtime.job;

import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** Jobs on YARN that have outlived their client. */
public final class YarnJobs {
  private static final long CONNECT_MILLIS = 10_000;

  private YarnJobs() {}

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
}
