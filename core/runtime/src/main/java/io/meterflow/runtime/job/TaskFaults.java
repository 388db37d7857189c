package io.meterflow.runtime.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.util.StringUtils;

/**
 * Carries a task's failure to the client through a file. Hadoop's local runner only logs it, and on
 * a cluster it would arrive as a stack trace.
 */
public final class TaskFaults {
  /** A task's work. */
  @FunctionalInterface
  public interface Work {
    void run() throws IOException, InterruptedException;
  }

  private static final String FOLDER = "meterflow.internal.faults";
  private static final String BAD_INPUT = "input-";
  private static final String OTHER = "other-";

  private TaskFaults() {}

  static void collectIn(Configuration conf, Path folder) {
    conf.set(FOLDER, folder.toString());
  }

  /** Runs a task's work and keeps the cause if it fails. */
  public static void report(TaskAttemptContext task, Work work)
      throws IOException, InterruptedException {
    // The local runner starts every task, even after one has failed.
    rethrowBadInput(task.getConfiguration());
    try {
      work.run();
    } catch (IOException | RuntimeException | OutOfMemoryError | FSError failure) {
      try {
        keep(task, failure);
      } catch (IOException | FSError alsoFailed) {
        failure.addSuppressed(alsoFailed);
      }
      throw failure;
    }
  }

  private static void keep(TaskAttemptContext task, Throwable failure) throws IOException {
    boolean badInput = failure instanceof BadInputException;
    Path folder = new Path(task.getConfiguration().get(FOLDER));
    FileSystem fs = folder.getFileSystem(task.getConfiguration());
    Path draft = new Path(folder, "draft-" + task.getTaskAttemptID());
    try (OutputStream out = fs.create(draft)) {
      out.write(
          (badInput
                  ? String.valueOf(failure.getMessage())
                  : StringUtils.stringifyException(failure))
              .getBytes(UTF_8));
    }
    fs.rename(draft, new Path(folder, (badInput ? BAD_INPUT : OTHER) + task.getTaskAttemptID()));
  }

  static void rethrowBadInput(Configuration conf) throws IOException {
    Optional<String> complaint = first(conf, BAD_INPUT);
    if (complaint.isPresent()) {
      throw new BadInputException(complaint.get());
    }
  }

  static Optional<String> firstFailure(Configuration conf) throws IOException {
    return first(conf, OTHER);
  }

  private static Optional<String> first(Configuration conf, String kind) throws IOException {
    Path folder = new Path(conf.get(FOLDER));
    FileSystem fs = folder.getFileSystem(conf);
    FileStatus[] files =
        fs.exists(folder)
            ? fs.listStatus(folder, path -> path.getName().startsWith(kind))
            : new FileStatus[0];
    if (files.length == 0) {
      return Optional.empty();
    }
    try (InputStream in = fs.open(Collections.min(List.of(files)).getPath())) {
      return Optional.of(new String(in.readAllBytes(), UTF_8));
    }
  }
}
