package io.meterflow.operations.backup;

import static java.util.Objects.requireNonNull;

import io.meterflow.pipeline.Root;
import io.meterflow.runtime.Background;
import io.meterflow.runtime.Permissions;
import io.meterflow.runtime.UserPaths;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;

/** The root's files in a backup. */
record RootCopy(Root root, FileSystem fs, Path backup) {
  private static final int MOST_ROUNDS = 10;

  /**
   * What a copy of a file or folder does not keep.
   *
   * @param modified a delivery whose files have other times counts as a new one
   */
  record Entry(
      boolean folder,
      long length,
      long modified,
      String owner,
      String group,
      short mode,
      String acl) {}

  /** Everything in a folder, hidden or not, by its path below it. Parents come first. */
  static NavigableMap<String, FileStatus> list(FileSystem fs, Path folder) throws IOException {
    NavigableMap<String, FileStatus> all = new TreeMap<>();
    list(fs, folder, "", all);
    return all;
  }

  private static void list(FileSystem fs, Path folder, String prefix, Map<String, FileStatus> all)
      throws IOException {
    for (FileStatus entry : fs.listStatus(folder)) {
      String name = prefix + entry.getPath().getName();
      all.put(name, entry);
      if (entry.isDirectory()) {
        list(fs, entry.getPath(), name + "/", all);
      }
    }
  }

  /**
   * Copies the root as it is at one moment. The locks stop neither deliveries nor a run's first
   * step, so whatever changes meanwhile is copied again.
   */
  SortedMap<String, Entry> save() throws IOException, InterruptedException {
    SortedMap<String, Entry> copied = new TreeMap<>();
    for (int round = 0; round < MOST_ROUNDS; round++) {
      NavigableMap<String, Entry> now;
      try {
        now = entries();
      } catch (FileNotFoundException removedMeanwhile) {
        continue;
      }
      if (now.equals(copied)) {
        return copied;
      }
      for (Map.Entry<String, Entry> old : copied.entrySet()) {
        if (!old.getValue().folder && !old.getValue().equals(now.get(old.getKey()))) {
          fs.delete(saved(old.getKey()), false);
        }
      }
      Map<String, Entry> before = copied;
      List<String> changed =
          now.entrySet().stream()
              .filter(
                  file ->
                      !file.getValue().folder && !file.getValue().equals(before.get(file.getKey())))
              .map(Map.Entry::getKey)
              .toList();
      Background.map(changed, this::saveIfThere).forEach(gone -> gone.ifPresent(now::remove));
      copied = now;
    }
    throw new IOException(
        "The files in "
            + root.path()
            + " keep changing. Run the command again when no delivery is arriving.");
  }

  /** Returns the name if the file has gone. */
  private Optional<String> saveIfThere(String name) throws IOException {
    InputStream in;
    try {
      in = root.fs().open(original(name));
    } catch (FileNotFoundException removedMeanwhile) {
      return Optional.of(name);
    }
    try (in;
        OutputStream out = fs.create(saved(name))) {
      in.transferTo(out);
    }
    return Optional.empty();
  }

  private NavigableMap<String, Entry> entries() throws IOException {
    NavigableMap<String, Entry> entries = new TreeMap<>();
    if (!root.fs().exists(root.path())) {
      return entries;
    }
    for (Map.Entry<String, FileStatus> listed : list(root.fs(), root.path()).entrySet()) {
      FileStatus file = listed.getValue();
      entries.put(
          listed.getKey(),
          new Entry(
              file.isDirectory(),
              file.getLen(),
              file.getModificationTime(),
              file.getOwner(),
              file.getGroup(),
              file.getPermission().toShort(),
              file.hasAcl()
                  ? AclEntry.aclSpecToString(root.fs().getAclStatus(file.getPath()).getEntries())
                  : ""));
    }
    return entries;
  }

  /** It can be repeated. */
  void restore(SortedMap<String, Entry> entries) throws IOException, InterruptedException {
    root.create();
    Map<Boolean, List<Map.Entry<String, Entry>>> byKind =
        entries.entrySet().stream()
            .collect(Collectors.partitioningBy(entry -> entry.getValue().folder));
    List<Map.Entry<String, Entry>> folders = requireNonNull(byKind.get(true));
    for (Map.Entry<String, Entry> folder : folders) {
      root.fs().mkdirs(original(folder.getKey()));
      permit(original(folder.getKey()), folder.getValue());
    }
    // A flag tells consumers that its folder is whole, so flags come last.
    for (boolean flags : List.of(false, true)) {
      Background.map(
          requireNonNull(byKind.get(false)).stream()
              .filter(file -> file.getKey().endsWith("/" + Root.FLAG) == flags)
              .toList(),
          file -> restoreFile(file.getKey(), file.getValue()));
    }
    for (Map.Entry<String, Entry> folder : folders) {
      root.fs().setTimes(original(folder.getKey()), folder.getValue().modified, -1);
    }
  }

  private Path restoreFile(String name, Entry entry) throws IOException {
    Path file = original(name);
    root.fs().delete(file, false);
    try (InputStream in = fs.open(saved(name));
        OutputStream out = root.fs().create(file)) {
      in.transferTo(out);
    }
    root.fs().setTimes(file, entry.modified, -1);
    permit(file, entry);
    return file;
  }

  private void permit(Path path, Entry entry) throws IOException {
    Permissions.give(
        root.fs(),
        new FileStatus(
            0,
            entry.folder,
            0,
            0,
            0,
            0,
            new FsPermission(entry.mode),
            entry.owner,
            entry.group,
            path),
        AclEntry.parseAclSpec(entry.acl, true),
        root.fs().getFileStatus(path));
  }

  private Path original(String name) {
    return UserPaths.child(root.path(), name);
  }

  private Path saved(String name) {
    return UserPaths.child(backup, "root/" + name);
  }
}
