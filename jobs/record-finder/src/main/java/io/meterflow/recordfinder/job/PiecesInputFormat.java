package io.meterflow.recordfinder.job;

import io.meterflow.runtime.job.CacheFile;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.MapProgress;
import io.meterflow.runtime.job.Workspace;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;

/**
 * Cuts the files, end to end, into equal shares. Small files share a task, and the tasks' results,
 * taken by their numbers, are in the order of the files.
 */
public final class PiecesInputFormat extends InputFormat<NullWritable, NullWritable> {
  private static final long SMALLEST_SHARE = 1 << 20;
  private static final long LARGEST_SHARE = 512 << 20;

  private static final CacheFile<List<List<Piece>>> SHARES =
      new CacheFile<>(
          "shares",
          (shares, packer) -> packer.list(shares, (share, into) -> into.list(share, Piece::pack)),
          unpacker -> unpacker.list(share -> share.list(Piece::unpack)));

  static void configure(Workspace workspace, Job job, List<FileStatus> files) throws IOException {
    Configuration conf = job.getConfiguration();
    long total = files.stream().mapToLong(FileStatus::getLen).sum();
    int tasks = Engine.tasksFor(conf, total, SMALLEST_SHARE, LARGEST_SHARE);
    long size =
        Math.max(1, Math.min((total + tasks - 1) / tasks, FileInputFormat.getMaxSplitSize(job)));
    List<List<Piece>> shares = new ArrayList<>();
    long room = 0;
    for (FileStatus file : files) {
      Path readable = workspace.forTasks(file.getPath());
      for (long from = 0; from < file.getLen(); ) {
        if (room == 0) {
          shares.add(new ArrayList<>());
          room = size;
        }
        long length = Math.min(room, file.getLen() - from);
        shares.get(shares.size() - 1).add(new Piece(readable, file.getLen(), from, from + length));
        from += length;
        room -= length;
      }
    }
    SHARES.attach(workspace, job, shares);
    MapProgress.expect(job, total);
    job.setInputFormatClass(PiecesInputFormat.class);
  }

  static int shareNumber(InputSplit split) {
    return ((Share) split).number;
  }

  static List<Piece> pieces(InputSplit split, Configuration conf) {
    return SHARES.load(conf).get(shareNumber(split));
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    TokenCache.obtainTokensForNamenodes(
        job.getCredentials(),
        SHARES.load(conf).stream().flatMap(List::stream).map(Piece::file).toArray(Path[]::new),
        conf);
    List<InputSplit> splits = new ArrayList<>();
    for (List<Piece> pieces : SHARES.load(conf)) {
      Share share = new Share();
      share.number = splits.size();
      share.length = pieces.stream().mapToLong(piece -> piece.to() - piece.from()).sum();
      if (!Engine.inProcess(conf)) {
        Piece largest =
            Collections.max(pieces, Comparator.comparingLong(piece -> piece.to() - piece.from()));
        for (BlockLocation block :
            largest
                .file()
                .getFileSystem(conf)
                .getFileBlockLocations(largest.file(), largest.from(), 1)) {
          share.hosts = block.getHosts();
        }
      }
      splits.add(share);
    }
    return splits;
  }

  /** The mapper reads its pieces itself, so that no record is copied on its way there. */
  @Override
  public RecordReader<NullWritable, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return new RecordReader<>() {
      @Override
      public void initialize(InputSplit split, TaskAttemptContext task) {}

      @Override
      public boolean nextKeyValue() {
        return false;
      }

      @Override
      public NullWritable getCurrentKey() {
        return NullWritable.get();
      }

      @Override
      public NullWritable getCurrentValue() {
        return NullWritable.get();
      }

      @Override
      public float getProgress() {
        return 0;
      }

      @Override
      public void close() {}
    };
  }

  /** One task's work. */
  public static final class Share extends InputSplit implements Writable {
    private int number;
    private long length;
    private String[] hosts = {};

    @Override
    public long getLength() {
      return length;
    }

    @Override
    public String[] getLocations() {
      return hosts;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(number);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      number = in.readInt();
    }
  }
}
