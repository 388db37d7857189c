package io.meterflow.runtime;

import static io.meterflow.runtime.InputPaths.isVisible;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;

/**
 * Listings and globs that leave nothing out. On a local disk, Hadoop's own silently drop what they
 * cannot look at, such as a link to a missing file. These throw a {@link BadInputException} for
 * such an entry, unless its name is hidden or was not asked for.
 */
public final class Folders {
  private static final Pattern GLOB_CHARACTER = Pattern.compile("[\\[\\]{}*?\\\\]");

  private Folders() {}

  /** The wanted entries of a folder, in no particular order. */
  public static List<FileStatus> list(FileSystem fs, Path folder, PathFilter wanted)
      throws IOException {
    Path full = fs.makeQualified(folder);
    if (!UserPaths.isLocal(full)) {
      return List.of(fs.listStatus(full, wanted));
    }
    List<FileStatus> entries = new ArrayList<>();
    try (DirectoryStream<java.nio.file.Path> names =
        Files.newDirectoryStream(UserPaths.onDisk(full))) {
      for (java.nio.file.Path name : names) {
        Path entry = UserPaths.child(full, name.getFileName().toString());
        if (!wanted.accept(entry)) {
          continue;
        }
        if (survivesAsText(name)) {
          find(fs, entry).ifPresent(entries::add);
        } else if (isVisible(entry)) {
          throw refusal(
              entry,
              "its name is not valid " + System.getProperty("sun.jnu.encoding") + ". Rename it.");
        }
      }
    }
    return entries;
  }

  /** Hadoop holds a name as text, so it cannot open one whose bytes are in another encoding. */
  private static boolean survivesAsText(java.nio.file.Path name) {
    try {
      return name.equals(java.nio.file.Path.of(name.toString()));
    } catch (InvalidPathException unencodable) {
      return false;
    }
  }

  /** What a glob matches, by path. A name that exists means itself, even with brackets in it. */
  public static List<FileStatus> glob(FileSystem fs, Path pattern) throws IOException {
    URI uri = fs.makeQualified(pattern).toUri();
    Set<FileStatus> found = new TreeSet<>();
    for (String flat : GlobExpander.expand(uri.getPath())) {
      List<String> names = Stream.of(flat.split("/")).filter(name -> !name.isEmpty()).toList();
      match(fs, new Path(uri.getScheme(), uri.getAuthority(), "/"), names, found);
    }
    return List.copyOf(found);
  }

  private static void match(FileSystem fs, Path at, List<String> names, Set<FileStatus> found)
      throws IOException {
    if (names.isEmpty()) {
      find(fs, at).ifPresent(found::add);
      return;
    }
    String name = names.get(0);
    List<String> rest = names.subList(1, names.size());
    if (!GLOB_CHARACTER.matcher(name).find() || fs.exists(UserPaths.child(at, name))) {
      match(fs, UserPaths.child(at, name), rest, found);
      return;
    }
    GlobFilter filter = filter(name);
    if (!filter.hasPattern()) {
      match(fs, UserPaths.child(at, name.replaceAll("\\\\(.)", "$1")), rest, found);
    } else if (find(fs, at).filter(FileStatus::isDirectory).isPresent()) {
      for (FileStatus entry : list(fs, at, filter)) {
        if (rest.isEmpty()) {
          found.add(entry);
        } else if (entry.isDirectory()) {
          match(fs, entry.getPath(), rest, found);
        }
      }
    }
  }

  private static GlobFilter filter(String glob) {
    try {
      return new GlobFilter(glob);
    } catch (IOException invalid) {
      throw new BadInputException(
          BadInputException.quote(glob)
              + " is neither the name of a file or folder nor a valid glob. Check the path.",
          invalid);
    }
  }

  /** The glob that matches just this path, for Hadoop's input formats. */
  public static Path asGlob(Path path) {
    URI uri = path.toUri();
    return new Path(
        uri.getScheme(),
        uri.getAuthority(),
        GLOB_CHARACTER.matcher(uri.getPath()).replaceAll("\\\\$0"));
  }

  private static Optional<FileStatus> find(FileSystem fs, Path path) throws IOException {
    try {
      return Optional.of(fs.getFileStatus(path));
    } catch (FileNotFoundException absentOrUnreachable) {
      if (UserPaths.isLocal(path) && isVisible(path)) {
        requireAbsent(path);
      }
      return Optional.empty();
    }
  }

  private static void requireAbsent(Path path) throws IOException {
    File folder = new File(path.getParent().toUri().getPath());
    if (!folder.exists()) {
      requireAbsent(path.getParent());
      return;
    }
    java.nio.file.Path entry = UserPaths.onDisk(path);
    // An entry that exists by now has only just been made.
    if (folder.isDirectory() && !Files.notExists(entry, NOFOLLOW_LINKS) && !Files.exists(entry)) {
      throw refusal(
          path,
          Files.isSymbolicLink(entry)
              ? "it is a link to "
                  + Files.readSymbolicLink(entry)
                  + ", which is missing or out of reach. Mend or remove the link."
              : "it is out of reach. Check the disk, and the permissions of its folder.");
    }
  }

  private static BadInputException refusal(Path entry, String causeAndRemedy) {
    return new BadInputException("Cannot read " + UserPaths.show(entry) + ": " + causeAndRemedy);
  }
}
