package io.meterflow.recordfinder.job;

import io.meterflow.runtime.job.MapProgress;
import io.meterflow.runtime.job.TaskFaults;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Searches one share of the files, and writes its values to a file with the share's number. */
public final class FindMapper
    extends Mapper<NullWritable, NullWritable, NullWritable, NullWritable> {
  static final String PREFIX = "values-";

  enum Records {
    SCANNED,
    MATCHED
  }

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    TaskFaults.report(task, () -> search(task));
  }

  private static void search(
      Mapper<NullWritable, NullWritable, NullWritable, NullWritable>.Context task)
      throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    // The extra digit keeps the names in the order of their numbers.
    String name = PREFIX + (10_000_000_000L + PiecesInputFormat.shareNumber(task.getInputSplit()));
    try (JsonLines values =
        new JsonLines(new Path(FileOutputFormat.getWorkOutputPath(task), name), conf)) {
      PieceScanner scanner = new PieceScanner(Search.CACHED.load(conf), values);
      for (Piece piece : PiecesInputFormat.pieces(task.getInputSplit(), conf)) {
        scanner.scan(piece, conf, bytes -> MapProgress.advance(task, bytes));
      }
      task.getCounter(Records.SCANNED).increment(scanner.scanned());
      task.getCounter(Records.MATCHED).increment(scanner.matched());
    }
  }
}
