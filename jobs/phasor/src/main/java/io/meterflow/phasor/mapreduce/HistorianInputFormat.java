package io.meterflow.phasor.mapreduce;

import io.meterflow.phasor.archive.Archive;
import io.meterflow.phasor.archive.ArchiveFiles;
import io.meterflow.phasor.archive.Period;
import io.meterflow.phasor.archive.PointIds;
import io.meterflow.phasor.archive.Selection;
import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;

/**
 * The samples of openPDC archives. An input path is a file, a folder or a glob; of a folder and
 * those below it, the files that end in .d are read. Splits may have any size.
 */
public class HistorianInputFormat extends FileInputFormat<LongWritable, StandardPointFile> {
  /** The points to read, as 1,4-7. Default: all. */
  public static final String POINTS = "historian.points";

  /** The first UTC day, or the first time, as 2008-06-02 or 2008-06-02T20:00:00Z. */
  public static final String FROM = "historian.from";

  /** The last UTC day, or the time before which to stop. */
  public static final String TO = "historian.to";

  static Selection selection(Configuration conf) {
    String points = conf.get(POINTS);
    return new Selection(
        points == null ? PointIds.ALL : PointIds.parse(points),
        Period.parse(conf.get(FROM), conf.get(TO)));
  }

  /** Checks each archive, so that a file that is cut short fails the job before it starts. */
  @Override
  public List<FileStatus> listStatus(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    Path[] paths = getInputPaths(job);
    if (paths.length == 0) {
      throw new IOException("The job has no input path");
    }
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), paths, conf);
    PathFilter filter = getInputPathFilter(job);
    try {
      Selection selection = selection(conf);
      ArchiveFiles found = ArchiveFiles.find(Stream.of(paths).map(Path::toString).toList(), conf);
      Predicate<FileStatus> accepted = file -> filter == null || filter.accept(file.getPath());
      List<FileStatus> files = found.archives().stream().filter(accepted).toList();
      ArchiveFiles chosen =
          new ArchiveFiles(files, found.others().stream().filter(accepted).toList());
      chosen.refuseCompressed();
      List<Archive> archives = chosen.inspect(conf);
      List<FileStatus> wanted = new ArrayList<>();
      for (int at = 0; at < files.size(); at++) {
        if (selection.mayWant(archives.get(at), conf)) {
          wanted.add(files.get(at));
        }
      }
      return wanted;
    } catch (BadInputException wrong) {
      throw new IOException(wrong.getMessage(), wrong);
    }
  }

  @Override
  public RecordReader<LongWritable, StandardPointFile> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return new HistorianRecordReader();
  }
}
