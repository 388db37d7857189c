package io.meterflow.pipeline.steps;

import io.meterflow.meters.DayRange;
import io.meterflow.pipeline.DayRecord;
import io.meterflow.pipeline.DayRecords;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.RunFolder;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Causes;
import io.meterflow.runtime.Versions;
import io.meterflow.runtime.cluster.TableJobs;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.mapreduce.MRConfig;

/**
 * The workflow job that a step is part of.
 *
 * @param restate whether today's members apply from its first day on, whatever was run before
 * @param settings the release's
 */
record CurrentRun(
    RunFolder folder,
    DayRange days,
    boolean restate,
    Settings settings,
    Configuration cluster,
    Console console) {
  private static final long BYTES_WORTH_YARN = 64L << 20;

  /** A step's work. */
  @FunctionalInterface
  interface Work {
    void run(CurrentRun run) throws IOException, InterruptedException;
  }

  /** Does a step, and keeps what it said, and why it failed, in the run's folder. */
  void logged(String step, Work work) throws IOException, InterruptedException {
    List<String> lines = Collections.synchronizedList(new ArrayList<>());
    try (Closeable log = () -> folder.addLog(step, lines)) {
      try {
        work.run(
            new CurrentRun(
                folder, days, restate, settings, cluster, console.copyingTo(lines::add)));
      } catch (IOException | InterruptedException | RuntimeException | Error failure) {
        lines.add("Error: " + causeOf(failure));
        throw failure;
      }
    }
  }

  static String causeOf(Throwable failure) {
    String cause =
        failure instanceof BadInputException
            ? String.valueOf(failure.getMessage())
            : Causes.of(failure);
    return Versions.explain(cause).orElse(cause);
  }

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

  /** For a job other than meter-daily. */
  void recordDone(LocalDate day, long readings, long rows, int revision, String note)
      throws IOException {
    records()
        .put(
            day,
            new DayRecord(
                DayRecord.Outcome.DONE,
                folder.id(),
                folder.started(),
                Instant.now(),
                readings,
                rows,
                revision,
                note,
                Optional.empty()));
  }

  /** The day's export, if it has one, stays as it is. */
  void recordFailure(LocalDate day, String step, String cause) throws IOException {
    recordUnpublished(day, DayRecord.Outcome.FAILED, step + ": " + cause);
  }

  void recordUnpublished(LocalDate day, DayRecord.Outcome outcome, String note) throws IOException {
    int revision = records().find(day).map(DayRecord::revision).orElse(0);
    records()
        .put(
            day,
            new DayRecord(
                outcome,
                folder.id(),
                folder.started(),
                Instant.now(),
                0,
                0,
                revision,
                note,
                Optional.empty()));
  }
}
