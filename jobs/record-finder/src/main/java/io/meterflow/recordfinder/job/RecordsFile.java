package io.meterflow.recordfinder.job;

import io.meterflow.recordfinder.avro.AvroFile;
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
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The file of --records-output. It is written under a hidden name, and renamed when complete. */
public final class RecordsFile implements AutoCloseable {
  private final FileSystem fs;
  private final Path target;
  private final DraftFile draft;

  private RecordsFile(FileSystem fs, Path target) {
    this.fs = fs;
    this.target = target;
    draft = new DraftFile(fs, target);
  }

  /** Proves that the file can be written, before any work is done for it. */
  public static RecordsFile prepare(Path given, Collection<Path> inputs, Configuration conf)
      throws IOException {
    FileSystem fs = given.getFileSystem(conf);
    String subject = "Cannot write the results to " + UserPaths.show(given) + ": ";
    Path target = given;
    if (fs.exists(given)) {
      FileStatus old = fs.getFileStatus(given);
      if (old.isDirectory() || (UserPaths.isLocal(given) && !new File(given.toUri()).isFile())) {
        throw new BadInputException(subject + "it is a folder or a device. Name a file.");
      }
      if (inputs.contains(given) || AvroFile.startsLikeAvro(old, conf)) {
        throw new BadInputException(subject + "that would replace an input. Name another file.");
      }
      if (UserPaths.isLocal(given)) {
        target = new Path(new File(given.toUri()).getCanonicalFile().toURI());
      }
    }
    DraftFile.clearAbandoned(fs, target.getParent());
    RecordsFile file = new RecordsFile(fs, target);
    try {
      fs.create(file.draft.path()).close();
    } catch (IOException failed) {
      file.close();
      if (FullDisk.isCauseIn(failed.getMessage())) {
        throw failed;
      }
      throw new BadInputException(subject + Causes.of(failed), failed);
    }
    return file;
  }

  public void publish(Results results) throws IOException {
    try (OutputStream out = fs.create(draft.path())) {
      if (fs.exists(target)) {
        fs.setPermission(draft.path(), fs.getFileStatus(target).getPermission());
      }
      results.writeArray(out);
    }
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
