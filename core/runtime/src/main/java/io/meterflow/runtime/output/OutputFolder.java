package io.meterflow.runtime.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Causes;
import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.Renames;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.WorkingFolder;
import io.meterflow.runtime.settings.Parsers;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/**
 * A folder of results that appears whole or not at all. It is written under a hidden name beside
 * its place, and replaces earlier output of Meterflow's but nothing else.
 */
public final class OutputFolder implements AutoCloseable {
  private static final String SUCCESS = "_SUCCESS";

  /** What a folder holds. One kind never replaces another: a sample may be the input of results. */
  public enum Kind {
    RESULTS,
    INGEST_REPORT,
    RECORDS,
    PLUG_OUTLIERS,
    SAMPLE;

    /** The first line of {@code _SUCCESS}. The names of the folder's files follow it. */
    private String signature() {
      return "Written by Meterflow (" + Parsers.spelling(this) + "):";
    }
  }

  private static final String REPLACED = "-replaced";
  private static final int LONGEST_MANIFEST = 1 << 20;

  private final Kind kind;
  private final FileSystem fs;
  private final Path target;
  private final WorkingFolder draft;

  private OutputFolder(Kind kind, FileSystem fs, Path target) throws IOException {
    this.kind = kind;
    this.fs = fs;
    this.target = target;
    // A run that was killed between its two renames left the earlier output under a hidden name.
    for (OwnedPaths.Abandoned stale : OwnedPaths.abandoned(fs, target.getParent(), prefix())) {
      if (stale.path().getName().endsWith(REPLACED) && !fs.exists(target)) {
        Renames.move(fs, stale.path(), target);
      }
    }
    checkReplaceable();
    draft = WorkingFolder.draft(fs, target.getParent(), prefix());
  }

  /** Checks that the folder may be replaced, and starts a draft of it. */
  public static OutputFolder open(Kind kind, Path wanted, Configuration conf) throws IOException {
    // Follows links, so that the folder is replaced and a link to it is not.
    Path target =
        UserPaths.isLocal(wanted)
            ? new Path("file", null, new File(wanted.toUri().getPath()).getCanonicalPath())
            : wanted;
    if (target.isRoot()) {
      throw refusal(target, "it is the root of the file system");
    }
    try {
      return new OutputFolder(kind, target.getFileSystem(conf), target);
    } catch (AccessControlException
        | AccessDeniedException
        | ParentNotDirectoryException
        | FileNotFoundException denied) {
      throw refusal(target, Causes.of(denied));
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
    List<String> own = manifest();
    for (FileStatus entry : fs.listStatus(target)) {
      if (entry.isDirectory() || !own.contains(entry.getPath().getName())) {
        throw refusal(
            target,
            "it holds "
                + BadInputException.quote(entry.getPath().getName())
                + ", which Meterflow did not write as this kind of output");
      }
    }
  }

  private List<String> manifest() throws IOException {
    Path file = new Path(target, SUCCESS);
    if (!fs.exists(file)) {
      return List.of();
    }
    try (InputStream in = fs.open(file)) {
      String text = new String(in.readNBytes(LONGEST_MANIFEST), UTF_8);
      return text.startsWith(kind.signature()) ? text.lines().toList() : List.of();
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
    draft.commit(
        () -> {
          writeManifest();
          checkReplaceable();
          swap();
        });
  }

  private void writeManifest() throws IOException {
    Stream<String> names =
        Stream.of(fs.listStatus(draft.path())).map(file -> file.getPath().getName()).sorted();
    String manifest =
        Stream.concat(Stream.of(kind.signature(), SUCCESS), names).collect(joining("\n", "", "\n"));
    try (OutputStream out = create(SUCCESS)) {
      out.write(manifest.getBytes(UTF_8));
    }
  }

  private void swap() throws IOException {
    Path replaced = UserPaths.child(target.getParent(), OwnedPaths.newName(prefix()) + REPLACED);
    boolean replacing = fs.exists(target);
    if (replacing) {
      Renames.move(fs, target, replaced);
    }
    try {
      Renames.move(fs, draft.path(), target);
    } catch (IOException failed) {
      if (replacing && !fs.exists(target)) {
        Renames.move(fs, replaced, target);
      }
      throw failed;
    }
    OwnedPaths.removeQuietly(fs, replaced);
  }

  @Override
  public void close() {
    draft.close();
  }
}
