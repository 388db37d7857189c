package io.meterflow.runtime.output;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Causes;
import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.Permissions;
import io.meterflow.runtime.Renames;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.WorkingFolder;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/**
 * A folder of results that appears whole or not at all. It is written under a hidden name beside
 * its place, and replaces earlier output of the same command but nothing else. It keeps the
 * permissions of what it replaces.
 */
public final class OutputFolder implements AutoCloseable {
  private static final String REPLACED = "-replaced";

  private final OutputKind kind;
  private final FileSystem fs;
  private final Path target;
  private final WorkingFolder draft;

  private OutputFolder(OutputKind kind, FileSystem fs, Path target) throws IOException {
    this.kind = kind;
    this.fs = fs;
    this.target = target;
    // A run that was killed between its two renames left the earlier output under a hidden name.
    for (OwnedPaths.Abandoned stale : OwnedPaths.abandoned(fs, target.getParent(), prefix())) {
      if (stale.path().getName().endsWith(REPLACED) && !fs.exists(target)) {
        restore(stale.path());
      }
    }
    checkReplaceable();
    draft = WorkingFolder.draft(fs, target.getParent(), prefix());
    try {
      Permissions.start(fs, target, draft.path());
    } catch (IOException | RuntimeException failure) {
      draft.close();
      throw failure;
    }
  }

  /** Checks that the folder may be replaced, and starts a draft of it. */
  public static OutputFolder open(OutputKind kind, Path wanted, Configuration conf)
      throws IOException {
    return open(kind, wanted, List.of(), conf);
  }

  /** The same for a run that reads files. None of them may lie in the folder. */
  public static OutputFolder open(
      OutputKind kind, Path wanted, Collection<FileStatus> inputs, Configuration conf)
      throws IOException {
    // The folder is replaced, and a link to it is not.
    Path target = behindLinks(wanted);
    if (target.isRoot()) {
      throw refusal(target, "it is the root of the file system");
    }
    try {
      FileSystem fs = target.getFileSystem(conf);
      if (fs.exists(target)) {
        requireOutside(target, inputs);
      }
      return new OutputFolder(kind, fs, target);
    } catch (AccessControlException
        | AccessDeniedException
        | ParentNotDirectoryException
        | FileNotFoundException denied) {
      throw refusal(target, Causes.of(denied));
    }
  }

  private static Path behindLinks(Path path) throws IOException {
    return UserPaths.isLocal(path)
        ? new Path("file", null, new File(path.toUri().getPath()).getCanonicalPath())
        : path;
  }

  private static void requireOutside(Path target, Collection<FileStatus> inputs)
      throws IOException {
    URI folder = target.toUri();
    for (FileStatus input : inputs) {
      URI file = behindLinks(input.getPath()).toUri();
      if (Objects.equals(file.getScheme(), folder.getScheme())
          && Objects.equals(file.getHost(), folder.getHost())
          && file.getPath().startsWith(folder.getPath() + "/")) {
        throw new BadInputException(
            "Cannot write to "
                + UserPaths.show(target)
                + ": that would remove "
                + UserPaths.show(input.getPath())
                + ", which is an input of this run. Choose an output folder outside the input.");
      }
    }
  }

  private String prefix() {
    return "." + target.getName() + ".meterflow-";
  }

  private void checkReplaceable() throws IOException {
    if (!fs.exists(target)) {
      return;
    }
    if (!fs.getFileStatus(target).isDirectory()) {
      throw refusal(target, "it is a file");
    }
    Optional<Manifest> manifest = Manifest.read(fs, target);
    if (manifest.isPresent() && manifest.get().kind() != kind) {
      throw refusal(target, "it holds the output of " + manifest.get().kind().writer());
    }
    for (String name : entries()) {
      if (manifest.filter(own -> own.lists(name)).isEmpty()) {
        throw refusal(
            target,
            "it holds " + BadInputException.quote(name) + ", which Meterflow did not write");
      }
    }
  }

  /** The names in the folder, even those of broken links. A subfolder's ends in a slash. */
  private List<String> entries() throws IOException {
    if (!UserPaths.isLocal(target)) {
      return Stream.of(fs.listStatus(target))
          .map(entry -> entry.getPath().getName() + (entry.isDirectory() ? "/" : ""))
          .toList();
    }
    try (Stream<java.nio.file.Path> all = Files.list(UserPaths.onDisk(target))) {
      return all.map(entry -> entry.getFileName() + (Files.isDirectory(entry) ? "/" : "")).toList();
    }
  }

  private static BadInputException refusal(Path target, String cause) {
    return new BadInputException(
        "Cannot write to "
            + UserPaths.show(target)
            + ": "
            + cause
            + ". Choose a new or empty folder that you can write to.");
  }

  public FileSystem fileSystem() {
    return fs;
  }

  /** Where the folder will be once it is published. */
  public Path target() {
    return target;
  }

  /** Where a file of the folder is until then. */
  public Path draft(String name) {
    return new Path(draft.path(), name);
  }

  public OutputStream create(String name) throws IOException {
    return fs.create(draft(name));
  }

  /** Puts the draft in place. If that fails, the earlier output is as it was. */
  public void publish() throws IOException {
    boolean atomic = Renames.areAtomic(fs.getUri());
    draft.commit(
        () -> {
          Manifest.write(fs, draft.path(), kind, atomic ? Manifest.SUCCESS : Manifest.MOVING);
          checkReplaceable();
          Permissions.keep(fs, target, draft.path());
          swap(atomic);
        });
  }

  /** Where a folder moves file by file, it has no _SUCCESS until the last has arrived. */
  private void swap(boolean atomic) throws IOException {
    Path replaced = UserPaths.child(target.getParent(), OwnedPaths.newName(prefix()) + REPLACED);
    boolean replacing = fs.exists(target);
    try {
      if (replacing) {
        if (!atomic) {
          Manifest.markMoving(fs, target);
        }
        Renames.move(fs, target, replaced);
      }
      Renames.move(fs, draft.path(), target);
    } catch (IOException failed) {
      if (replacing && !fs.exists(target)) {
        restore(replaced);
      } else if (!atomic) {
        Manifest.markWhole(fs, target);
      }
      throw failed;
    }
    if (!atomic && !Manifest.markWhole(fs, target)) {
      throw new IOException(
          "Not all files have arrived in " + UserPaths.show(target) + ". Run the command again.");
    }
    OwnedPaths.removeQuietly(fs, replaced);
  }

  private void restore(Path replaced) throws IOException {
    Renames.move(fs, replaced, target);
    Manifest.markWhole(fs, target);
  }

  @Override
  public void close() {
    draft.close();
  }
}
