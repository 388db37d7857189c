package io.meterflow.aggregate.daiad;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Causes;
import io.meterflow.runtime.DraftFile;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;

/** Copies the files of DAIAD's local folders to their HDFS folders. */
record StagedFolders(Settings settings, Configuration conf, Workspace scratch) {

  /** The member files hold personal data, and so may any other. */
  private static final FsPermission PRIVATE = new FsPermission((short) 0600);

  /**
   * Stages one kind of folder, and returns the files that the HDFS folder then has, by name. For
   * those from the local folder it gives the run's own copies, since another run may replace the
   * shared ones at any time, and YARN refuses a file that has changed since the job was submitted.
   *
   * @param kind the last word of the folders' settings
   * @param ownFolder the name of the folder in the run's scratch
   */
  Map<String, Path> stage(String kind, String ownFolder) throws IOException {
    String localKey = "daiad.mapreduce.job.local." + kind;
    String hdfsKey = "daiad.mapreduce.job.hdfs." + kind;
    Optional<Path> local = folder(localKey, FileSystem.getLocal(conf));
    Optional<Path> shared = folder(hdfsKey, FileSystem.get(conf));
    Map<String, Path> files = new TreeMap<>();
    if (local.isPresent()) {
      for (Path file : list(local.get(), localKey).values()) {
        Path copy = UserPaths.child(scratch.path(ownFolder), file.getName());
        copy(file, copy);
        files.put(file.getName(), copy);
      }
    }
    if (shared.isPresent()) {
      try {
        if (local.isPresent() && !local.equals(shared)) {
          publish(files, shared.get());
        }
        // The scheduler names these folders always, and makes them only if it has files for them.
        if (shared.get().getFileSystem(conf).exists(shared.get())) {
          list(shared.get(), hdfsKey).forEach(files::putIfAbsent);
        }
      } catch (AccessControlException denied) {
        throw new BadInputException(
            "Cannot use the folder of "
                + hdfsKey
                + " ("
                + Causes.of(denied)
                + "). Give one that you can write to.",
            denied);
      }
    }
    return files;
  }

  /** A path with no scheme lies on that file system. */
  static Path resolve(String typed, FileSystem fs) throws IOException {
    Configuration there = new Configuration(fs.getConf());
    FileSystem.setDefaultUri(there, fs.getUri());
    return UserPaths.resolve(typed, there);
  }

  private Optional<Path> folder(String key, FileSystem fs) throws IOException {
    Optional<String> typed = settings.find(key);
    return typed.isEmpty() ? Optional.empty() : Optional.of(resolve(typed.get(), fs));
  }

  /** Passes over subfolders, and over hidden files such as another run's unfinished copies. */
  private Map<String, Path> list(Path folder, String key) throws IOException {
    FileSystem fs = folder.getFileSystem(conf);
    if (!fs.exists(folder) || !fs.getFileStatus(folder).isDirectory()) {
      throw new BadInputException(
          "There is no folder " + UserPaths.show(folder) + ". Check " + key + ".");
    }
    Map<String, Path> files = new TreeMap<>();
    for (FileStatus entry : fs.listStatus(folder, path -> !path.getName().startsWith("."))) {
      if (entry.getPath().getName().contains(":")) {
        throw new BadInputException(
            "HDFS cannot take "
                + UserPaths.show(entry.getPath())
                + ", since the name has a colon. Rename it.");
      }
      if (entry.isFile()) {
        files.put(entry.getPath().getName(), entry.getPath());
      }
    }
    return files;
  }

  /** Each file takes its name in one step, so a reader finds either the old one or the new. */
  private void publish(Map<String, Path> files, Path folder) throws IOException {
    FileSystem fs = folder.getFileSystem(conf);
    DraftFile.clearAbandoned(fs, folder);
    fs.mkdirs(folder);
    for (Path file : files.values()) {
      try (DraftFile draft = new DraftFile(fs, UserPaths.child(folder, file.getName()))) {
        copy(file, draft.path());
        draft.publish();
      }
    }
  }

  private void copy(Path from, Path to) throws IOException {
    try (InputStream in = from.getFileSystem(conf).open(from);
        OutputStream out = FileSystem.create(to.getFileSystem(conf), to, PRIVATE)) {
      in.transferTo(out);
    }
  }
}
