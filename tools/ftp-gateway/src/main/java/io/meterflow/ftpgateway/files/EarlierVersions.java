package io.meterflow.ftpgateway.files;

import io.meterflow.runtime.DraftFile;
import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.Permissions;
import io.meterflow.runtime.UserPaths;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Keeps the files that uploads replace. FTP cannot tell a file that was cut short from a whole one,
 * so any upload may be the one that replaces a good file with a part of another.
 */
final class EarlierVersions {
  /** Beside the files. It has a folder for each name. */
  static final String FOLDER = ".replaced";

  private static final int LATEST_KEPT = 3;
  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private EarlierVersions() {}

  /** Keeps a copy of a file. Moving it would leave a moment in which jobs do not find its name. */
  static void keep(FileSystem fs, Path file) throws IOException {
    Path folder = UserPaths.child(new Path(file.getParent(), FOLDER), file.getName());
    DraftFile.clearAbandoned(fs, folder);
    try (DraftFile copy = new DraftFile(fs, new Path(folder, MOMENT.format(Instant.now())))) {
      try (InputStream in = fs.open(file);
          OutputStream out = fs.create(copy.path())) {
        in.transferTo(out);
      }
      Permissions.keep(fs, file, copy.path());
      copy.publish();
    }
    thinOut(fs, folder);
  }

  /** The longest stays too, or a client that fails again and again would push the good one out. */
  private static void thinOut(FileSystem fs, Path folder) throws IOException {
    List<FileStatus> newestFirst =
        Stream.of(fs.listStatus(folder))
            .filter(FileStatus::isFile)
            .sorted(Comparator.reverseOrder())
            .toList();
    long longest = newestFirst.stream().mapToLong(FileStatus::getLen).max().orElse(0);
    boolean hasLongest = false;
    for (int at = 0; at < newestFirst.size(); at++) {
      FileStatus version = newestFirst.get(at);
      if (at >= LATEST_KEPT && (hasLongest || version.getLen() < longest)) {
        OwnedPaths.removeQuietly(fs, version.getPath());
      }
      hasLongest |= version.getLen() == longest;
    }
  }

  /** Clears a folder that is to be removed, if it holds nothing but earlier versions. */
  static void clearIfAlone(FileSystem fs, Path folder) throws IOException {
    Path versions = new Path(folder, FOLDER);
    if (fs.exists(versions) && fs.listStatus(folder).length == 1) {
      fs.delete(versions, true);
    }
  }
}
