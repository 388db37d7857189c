package io.meterflow.phasor.points;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.phasor.archive.ArchiveFiles;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Codecs;
import io.meterflow.runtime.Folders;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.command.Words;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/** Finds and reads the files that describe points. */
public final class Metadata {
  private static final Pattern DBASE = Pattern.compile("(.*)_dbase\\.dat2?");

  private Metadata() {}

  /** Reads a _dbase.dat or _dbase.dat2 file, and any other as CSV in the given encoding. */
  public static SortedMap<Integer, Point> read(
      FileStatus file, Charset encoding, Configuration conf) throws IOException {
    Path path = file.getPath();
    String name = ArchiveFiles.lowerCaseName(path);
    PointTable table = new PointTable();
    try {
      if (name.endsWith(".dat") || name.endsWith(".dat2")) {
        try (InputStream in = new BufferedInputStream(path.getFileSystem(conf).open(path))) {
          if (name.endsWith(".dat")) {
            Dbase.readFixed(in, table);
          } else {
            Dbase.readVariable(in, table);
          }
        }
      } else {
        TextFile text = TextFile.of(file, encoding, new Codecs(conf), conf);
        try {
          PointsCsv.read(() -> text.open(conf, 0, text.length()), table);
        } catch (IOException failed) {
          throw text.explain(failed);
        }
      }
    } catch (EOFException cutShort) {
      throw unreadable(path, "it ends within a record", cutShort);
    } catch (IllegalArgumentException | FileNotFoundException | AccessControlException wrong) {
      throw unreadable(path, String.valueOf(wrong.getMessage()), wrong);
    }
    return table.points();
  }

  private static BadInputException unreadable(Path path, String cause, Exception failure) {
    return new BadInputException(
        "Cannot read the points in "
            + UserPaths.show(path)
            + ": "
            + cause
            + ". Mend the file, or name another with --metadata.",
        failure);
  }

  /**
   * Reads the metadata of the archives' historians, from beside them and from the folders given.
   */
  public static SortedMap<Integer, Point> beside(ArchiveFiles input, Configuration conf)
      throws IOException {
    SortedMap<Integer, Point> points = new TreeMap<>();
    for (FileStatus file : find(input, conf)) {
      for (Point point : read(file, UTF_8, conf).values()) {
        Point earlier = points.put(point.id(), point);
        if (earlier != null
            && !(earlier.name().equals(point.name())
                && earlier.signal() == point.signal()
                && earlier.rate() == point.rate())) {
          throw new BadInputException(
              UserPaths.show(file.getPath())
                  + " gives point "
                  + point.id()
                  + " another name, type or rate than other metadata of the input, where it is "
                  + BadInputException.quote(earlier.name())
                  + ". IDs hold within one historian: give one historian's archives, as in"
                  + " 'folder/ppa_*', or choose the metadata with --metadata.");
        }
      }
      if (points.size() > Point.MOST) {
        throw new BadInputException(
            "The metadata has more than "
                + Words.number(Point.MOST)
                + " points, which is the limit. Choose one file with --metadata.");
      }
    }
    return points;
  }

  private static Collection<FileStatus> find(ArchiveFiles input, Configuration conf)
      throws IOException {
    List<FileStatus> candidates = new ArrayList<>(input.others());
    for (Path folder :
        input.archives().stream().map(file -> file.getPath().getParent()).distinct().toList()) {
      candidates.addAll(
          Folders.list(
              folder.getFileSystem(conf),
              folder,
              path -> DBASE.matcher(ArchiveFiles.lowerCaseName(path)).matches()));
    }
    // In order of name, a .dat2 comes after the .dat that it replaces.
    Collections.sort(candidates);
    Set<String> historians = input.historians();
    Map<String, FileStatus> found = new TreeMap<>();
    for (FileStatus file : candidates) {
      Matcher name = DBASE.matcher(ArchiveFiles.lowerCaseName(file.getPath()));
      if (name.matches()
          && file.isFile()
          && (historians.contains(name.group(1)) || historians.equals(Set.of("")))) {
        found.put(file.getPath().getParent() + "/" + name.group(1), file);
      }
    }
    return found.values();
  }
}
