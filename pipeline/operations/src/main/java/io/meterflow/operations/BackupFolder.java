package io.meterflow.operations;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.cluster.TableJobs;
import io.meterflow.runtime.job.PlainLocalFileSystem;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRConfig;

/** A backup's folder, and the configuration of jobs that can reach it. */
record BackupFolder(Path path, Configuration conf) {
  static BackupFolder at(String typed, Settings settings) throws IOException {
    Configuration conf = TableJobs.conf(null, settings, false);
    Path path = UserPaths.resolve(new Places(conf, settings).output(typed, List.of()), conf);
    if (!UserPaths.fitsConfiguration(path)) {
      throw new BadInputException(
          "Hadoop would misread the path "
              + BadInputException.quote(typed)
              + ". Choose one with no comma, control character or ${.");
    }
    if (UserPaths.isLocal(path)) {
      conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    }
    PlainLocalFileSystem.install(conf);
    return new BackupFolder(path, conf);
  }
}
