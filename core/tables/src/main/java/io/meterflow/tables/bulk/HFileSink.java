package io.meterflow.tables.bulk;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.hadoop.hbase.mapreduce.HFileOutputFormat2;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as HFiles, one for each region that they fall in, so that loading need not split any.
 */
final class HFileSink implements CellSink {
  /** The format takes each row's key from its cells. */
  private static final ImmutableBytesWritable NO_KEY = new ImmutableBytesWritable();

  private final TaskAttemptContext context;
  private final HFileOutputFormat2 format;
  private @Nullable RecordWriter<ImmutableBytesWritable, Cell> file;

  /** Tells a job's tasks how a table's files are compressed and encoded. */
  static void prepare(Job job, TableName table, ColumnFamilyDescriptor family) throws IOException {
    Job ofFormat = Job.getInstance(new Configuration(false));
    HFileOutputFormat2.configureIncrementalLoadMap(
        ofFormat, TableDescriptorBuilder.newBuilder(table).setColumnFamily(family).build());
    // It would open a connection for each file.
    ofFormat.getConfiguration().setBoolean(HFileOutputFormat2.LOCALITY_SENSITIVE_CONF_KEY, false);
    FormatSettings.HFILES.save(table, ofFormat.getConfiguration(), job.getConfiguration());
  }

  HFileSink(TaskAttemptContext task, TableName table, Path folder) throws IOException {
    context =
        new TaskAttemptContextImpl(
            FormatSettings.HFILES.load(table, task.getConfiguration()).orElseThrow(),
            task.getTaskAttemptID());
    OutputCommitter inFolder = new InFolder(folder, context);
    format =
        new HFileOutputFormat2() {
          @Override
          public synchronized OutputCommitter getOutputCommitter(TaskAttemptContext any) {
            return inFolder;
          }
        };
  }

  /** The format asks a committer where to write, and nothing else. */
  public static final class InFolder extends FileOutputCommitter {
    private final Path folder;

    InFolder(Path folder, TaskAttemptContext task) throws IOException {
      super(folder, task);
      this.folder = folder;
    }

    @Override
    public Path getWorkPath() {
      return folder;
    }
  }

  @Override
  public void write(List<Cell> row) throws IOException {
    try {
      file = file == null ? format.getRecordWriter(context) : file;
      for (Cell cell : row) {
        file.write(NO_KEY, cell);
      }
    } catch (InterruptedException stopped) {
      throw interruption();
    }
  }

  @Override
  public void endRegion() throws IOException {
    RecordWriter<ImmutableBytesWritable, Cell> full = file;
    file = null;
    try {
      if (full != null) {
        full.close(context);
      }
    } catch (InterruptedException stopped) {
      throw interruption();
    }
  }

  private static InterruptedIOException interruption() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException();
  }

  @Override
  public void close() throws IOException {
    endRegion();
  }
}
