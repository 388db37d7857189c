package io.meterflow.pipeline.steps;

import io.meterflow.meters.DayRange;
import io.meterflow.pipeline.DayRecord;
import io.meterflow.pipeline.DayRecords;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.RunFolder;
import io.meterflow.runtime.cluster.TableJobs;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.mapreduce.MRConfig;

/**
 * The workflow job that a step is part of.
 *
 * @param settings the release's
 */
record CurrentRun(
    RunFolder folder, DayRange days, Settings settings, Configuration cluster, Console console) {
  private static final long BYTES_WORTH_YARN = 64L << 20;

  Root root() {
    return folder.root();
  }

  DayRecords records() {
    return new DayRecords(root());
  }

  /** A fresh configuration for a job. As for commands, the sandbox's jobs run in process. */
  Configuration conf() {
    return TableJobs.conf(cluster, settings, false);
  }

  /** The same for a job on files, which is not worth YARN's start-up if they are small. */
  Configuration confFor(List<FileStatus> files) {
    Configuration conf = conf();
    if (files.stream().mapToLong(FileStatus::getLen).sum() < BYTES_WORTH_YARN) {
      conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
      settings.applyTo(conf);
    }
    return conf;
  }

  void recordDone(LocalDate day, long readings, long rows, int revision, String note)
      throws IOException {
    records()
        .put(
            day,
            new DayRecord(
                true,
                folder.id(),
                folder.started(),
                Instant.now(),
                readings,
                rows,
                revision,
                note));
  }

  /** The day's export, if it has one, stays as it is. */
  void recordFailure(LocalDate day, String step, String cause) throws IOException {
    int revision = records().find(day).map(DayRecord::revision).orElse(0);
    records()
        .put(
            day,
            new DayRecord(
                false,
                folder.id(),
                folder.started(),
                Instant.now(),
                0,
                0,
                revision,
                step + ": " + cause));
  }
}
