package io.meterflow.runtime;

import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/** Turns files, folders and globs into a list of files. */
public final class InputPaths {
  private static final Comparator<FileStatus> BY_NAME =
      Comparator.comparing(file -> file.getPath().toString(), NaturalOrder::compare);

  private static final Set<String> ALWAYS_BESIDE_FORECASTS =
      Set.of("group-forecasts", "no-forecast", "summary");
  private static final Set<String> BESIDE_FORECASTS =
      Set.of("group-forecasts", "no-forecast", "summary", "backtest", "rejected", "set-aside");

  private InputPaths() {}

  /**
   * The files in the order given, then in the natural order of their names. A file that is named
   * twice keeps its last place. Within folders and globs, names that start with _ or . are passed
   * over.
   */
  public static List<FileStatus> expand(List<String> patterns, Configuration conf)
      throws IOException {
    Map<Path, FileStatus> files = new LinkedHashMap<>();
    for (String pattern : patterns) {
      for (FileStatus file : expand(UserPaths.resolve(pattern, conf), conf)) {
        files.remove(file.getPath());
        files.put(file.getPath(), file);
      }
    }
    return List.copyOf(files.values());
  }

  private static List<FileStatus> expand(Path path, Configuration conf) throws IOException {
    FileSystem fs = path.getFileSystem(conf);
    List<FileStatus> files = new ArrayList<>();
    boolean exists = fs.exists(path);
    try {
      if (exists) {
        collect(fs, fs.getFileStatus(path), files);
      } else {
        collectVisible(fs, Folders.glob(fs, path), files);
      }
    } catch (AccessDeniedException | AccessControlException denied) {
      throw new BadInputException(
          "Cannot list "
              + UserPaths.show(path)
              + ": "
              + denied.getMessage()
              + ". Check its permissions.",
          denied);
    }
    if (files.isEmpty()) {
      String cause = exists ? "the folder has no files" : "there is no such file or folder";
      throw new BadInputException(
          "Cannot read " + UserPaths.show(path) + ": " + cause + ". Check the path.");
    }
    files.sort(BY_NAME);
    return files;
  }

  /** The files in a folder and below it, in natural order. There may be none. */
  public static List<FileStatus> within(FileSystem fs, FileStatus folder) throws IOException {
    List<FileStatus> files = new ArrayList<>();
    collect(fs, folder, files);
    files.sort(BY_NAME);
    return files;
  }

  public static boolean isVisible(Path path) {
    return !path.getName().startsWith("_") && !path.getName().startsWith(".");
  }

  private static void collect(FileSystem fs, FileStatus entry, List<FileStatus> files)
      throws IOException {
    if (entry.isDirectory()) {
      collectVisible(
          fs, inputsAmong(Folders.list(fs, entry.getPath(), InputPaths::isVisible)), files);
    } else if (UserPaths.isLocal(entry.getPath())
        && !new File(entry.getPath().toUri().getPath()).isFile()) {
      throw new BadInputException(
          "Cannot read "
              + UserPaths.show(entry.getPath())
              + ": it is a pipe or a device, and input is read more than once. Save it to a file"
              + " first.");
    } else {
      files.add(entry);
    }
  }

  /** Of what {@code meterflow forecast} writes into a folder, only the meters' file is input. */
  private static List<FileStatus> inputsAmong(List<FileStatus> entries) {
    Function<FileStatus, String> stem =
        entry -> FilenameUtils.getBaseName(entry.getPath().getName());
    return entries.stream().map(stem).toList().containsAll(ALWAYS_BESIDE_FORECASTS)
        ? entries.stream().filter(entry -> !BESIDE_FORECASTS.contains(stem.apply(entry))).toList()
        : entries;
  }

  private static void collectVisible(
      FileSystem fs, List<FileStatus> entries, List<FileStatus> files) throws IOException {
    for (FileStatus entry : entries) {
      if (isVisible(entry.getPath())) {
        collect(fs, entry, files);
      }
    }
  }
}
