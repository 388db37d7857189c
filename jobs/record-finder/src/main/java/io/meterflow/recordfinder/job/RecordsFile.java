package io.meterflow.recordfinder.job;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Causes;
import io.meterflow.runtime.DraftFile;
import io.meterflow.runtime.FullDisk;
import io.meterflow.runtime.UserPaths;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The file of --records-output. It is written under a hidden name, and renamed when complete. */
public final class RecordsFile implements AutoCloseable {
  private final FileSystem fs;
  private final Path target;
  private final DraftFile draft;

  private RecordsFile(FileSystem fs, Path target) throws IOException {
    this.fs = fs;
    this.target = target;
    draft = new DraftFile(fs, target);
  }

  /** Proves that the file can be written, before any work is done for it. */
  public static RecordsFile prepare(Path given, Collection<Path> inputs, Configuration conf)
      throws IOException {
    FileSystem fs = given.getFileSystem(conf);
    if (inputs.contains(given)) {
      throw new BadInputException(
          subject(given) + "that would replace an input. Name another file.");
    }
    requireReplaceable(fs, given);
    Path target =
        UserPaths.isLocal(given)
            ? new Path(new File(given.toUri()).getCanonicalFile().toURI())
            : given;
    DraftFile.clearAbandoned(fs, target.getParent());
    try {
      return new RecordsFile(fs, target);
    } catch (IOException failed) {
      if (FullDisk.isCauseIn(failed.getMessage())) {
        throw failed;
      }
      throw new BadInputException(subject(given) + Causes.of(failed), failed);
    }
  }

  private static String subject(Path file) {
    return "Cannot write the results to " + UserPaths.show(file) + ": ";
  }

  private static void requireReplaceable(FileSystem fs, Path file) throws IOException {
    if (!fs.exists(file)) {
      return;
    }
    FileStatus old = fs.getFileStatus(file);
    if (old.isDirectory() || (UserPaths.isLocal(file) && !new File(file.toUri()).isFile())) {
      throw new BadInputException(subject(file) + "it is a folder or a device. Name a file.");
    }
    if (old.getLen() > 0 && !holdsResults(fs, old)) {
      throw new BadInputException(
          subject(file)
              + "the file holds something other than the results of a search. Name another file,"
              + " or remove that one.");
    }
  }

  /** Whether a file starts and ends as {@link Results#writeArray} lays an array out. */
  private static boolean holdsResults(FileSystem fs, FileStatus file) throws IOException {
    try (FSDataInputStream in = fs.open(file.getPath())) {
      String start = new String(in.readNBytes(3), US_ASCII);
      in.seek(Math.max(0, file.getLen() - 3));
      String end = new String(in.readNBytes(3), US_ASCII);
      boolean noResults = file.getLen() == "[\n]\n".length() && end.equals("\n]\n");
      return start.matches("\\[\n\\S") && (noResults || end.matches("\\S]\n"));
    }
  }

  public void publish(Results results) throws IOException {
    try (OutputStream out = draft.create()) {
      results.writeArray(out);
    }
    requireReplaceable(fs, target);
    draft.publish();
  }

  @Override
  public void close() {
    draft.close();
  }

  @Override
  public String toString() {
    return UserPaths.show(target);
  }
}
