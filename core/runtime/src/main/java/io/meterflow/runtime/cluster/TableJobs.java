package io.meterflow.runtime.cluster;

import io.meterflow.runtime.Versions;
import io.meterflow.runtime.job.FirstSubmission;
import io.meterflow.runtime.settings.Settings;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.jspecify.annotations.Nullable;

/** Where a command on tables runs its jobs. */
public final class TableJobs {
  private TableJobs() {}

  /**
   * Hadoop's configuration for such a command. A cluster's own settings decide where jobs run. The
   * sandbox has only this machine's cores, so its jobs run in process unless they are sent to YARN.
   *
   * @param tool the configuration that `hadoop jar` passed, if it started the command
   */
  public static Configuration conf(@Nullable Configuration tool, Settings settings, boolean yarn) {
    Versions.checkHBase();
    FirstSubmission.prepare();
    Configuration conf = Cluster.find(tool == null ? new Configuration() : tool, settings).conf();
    if (yarn) {
      Cluster.requireSharedFiles(conf, "--yarn");
      conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
    } else if (Cluster.isSandbox(conf)) {
      conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
      settings.applyTo(conf);
    }
    if (tool == null) {
      Places.lookLocallyFirst(conf);
    }
    return conf;
  }
}
