package io.meterflow.runtime.job;

import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Entries that tasks write beside their main output, and that the client reads in key order. They
 * are committed with the task, so those of a failed or speculative attempt never count.
 */
public final class Listing {
  /** Receives the entries. Returns whether it wants more. */
  @FunctionalInterface
  public interface Visitor {
    boolean visit(Unpacker entry) throws IOException;
  }

  private static final int SORT_BUFFER_BYTES = 32 << 20;

  private static final Pattern FILE_NAME = Pattern.compile("_.+-task_\\w+");

  private enum Written {
    FILES
  }

  private final String prefix;

  public Listing(String name) {
    // File input formats pass over names that start with an underscore.
    prefix = "_" + name + "-";
  }

  /** A task's part of the listing. It makes no file until it has an entry. */
  public final class Writer implements Closeable {
    private final TaskAttemptContext task;
    private SequenceFile.@Nullable Writer file;

    private Writer(TaskAttemptContext task) {
      this.task = task;
    }

    /** Adds an entry. Keys compare as unsigned bytes. */
    public void add(byte[] key, Packer entry) {
      try {
        if (file == null) {
          Path folder = JobOutputs.workFolder(task);
          task.getCounter(Written.FILES).increment(1);
          file =
              SequenceFile.createWriter(
                  task.getConfiguration(),
                  SequenceFile.Writer.file(
                      new Path(folder, prefix + task.getTaskAttemptID().getTaskID())),
                  SequenceFile.Writer.keyClass(BytesWritable.class),
                  SequenceFile.Writer.valueClass(BytesWritable.class),
                  SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE));
        }
        file.append(new BytesWritable(key), entry.asWritable());
      } catch (IOException failed) {
        throw new UncheckedIOException(failed);
      }
    }

    @Override
    public void close() throws IOException {
      if (file != null) {
        file.close();
      }
    }
  }

  /** A key that sorts as its text does. */
  public static byte[] keyOf(String text) {
    ByteBuffer key = ByteBuffer.allocate(Character.BYTES * text.length());
    key.asCharBuffer().put(text);
    return key.array();
  }

  public Writer writer(TaskAttemptContext task) {
    return new Writer(task);
  }

  /** Whether a finished job's output has every file that its tasks wrote for a listing. */
  static boolean areAllIn(FileSystem fs, Path jobOutput, Counters counters) throws IOException {
    return fs.listStatus(jobOutput, path -> FILE_NAME.matcher(path.getName()).matches()).length
        >= counters.findCounter(Written.FILES).getValue();
  }

  /** Reads a finished job's entries in key order, sorting on disk if they are many. */
  public void read(Configuration conf, Path jobOutput, Visitor visitor) throws IOException {
    FileSystem fs = jobOutput.getFileSystem(conf);
    Path[] parts =
        FileUtil.stat2Paths(fs.listStatus(jobOutput, path -> path.getName().startsWith(prefix)));
    if (parts.length == 0) {
      return;
    }
    // A job may be listing the output meanwhile, so files come and go only in a folder of their
    // own.
    Path sorted = new Path(new Path(jobOutput, "_sorted"), OwnedPaths.newName(prefix));
    SequenceFile.Sorter sorter =
        new SequenceFile.Sorter(fs, BytesWritable.class, BytesWritable.class, conf);
    sorter.setMemory(SORT_BUFFER_BYTES);
    sorter.sort(parts, sorted, false);
    try (SequenceFile.Reader entries =
        new SequenceFile.Reader(conf, SequenceFile.Reader.file(sorted))) {
      BytesWritable key = new BytesWritable();
      BytesWritable entry = new BytesWritable();
      boolean wanted = true;
      while (wanted && entries.next(key, entry)) {
        wanted = visitor.visit(new Unpacker(entry));
      }
    }
  }
}
