package io.meterflow.phasor.archive;

import io.meterflow.runtime.Background;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.command.Words;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The archives that some paths name, and the other files among them.
 *
 * @param archives in the order given, then by name
 */
public record ArchiveFiles(List<FileStatus> archives, List<FileStatus> others) {
  public static final int MOST = 100_000;

  private static final Pattern COMPRESSED = Pattern.compile("(?is).*\\.d\\.(gz|bz2|zip|7z|xz|zst)");
  private static final Pattern COMPANION = Pattern.compile(".*\\.(dat2?|standby)", Pattern.DOTALL);

  /**
   * In a folder or a glob, the archives are the files that end in .d. A file that is named itself
   * is one too, unless it is one of the historian's other files, as the shell's * would name.
   */
  public static ArchiveFiles find(List<String> paths, Configuration conf) throws IOException {
    Map<Path, FileStatus> archives = new LinkedHashMap<>();
    List<FileStatus> others = new ArrayList<>();
    for (String path : paths) {
      Path named = UserPaths.resolve(path, conf);
      for (FileStatus file : InputPaths.expand(List.of(path), conf)) {
        String name = lowerCaseName(file.getPath());
        if (name.endsWith(".d")
            || (file.getPath().equals(named) && !COMPANION.matcher(name).matches())) {
          archives.putIfAbsent(identity(file.getPath()), file);
        } else {
          others.add(file);
        }
      }
      if (archives.size() > MOST) {
        throw new BadInputException(
            "There are more than "
                + Words.number(MOST)
                + " archives, which is the limit of one run. Give fewer folders.");
      }
    }
    if (archives.isEmpty()) {
      throw new BadInputException(
          "There is no archive in "
              + Words.some(paths, paths.size(), 3)
              + ". An archive's name ends in .d; a compressed one must be unpacked first.");
    }
    return new ArchiveFiles(List.copyOf(archives.values()), others);
  }

  /** Throws if an archive is there only in compressed form, since its samples would be missed. */
  public void refuseCompressed() {
    Set<String> unpacked =
        archives.stream().map(file -> file.getPath().toString()).collect(Collectors.toSet());
    List<String> missed =
        others.stream()
            .map(FileStatus::getPath)
            .filter(path -> COMPRESSED.matcher(path.getName()).matches())
            .filter(
                path -> !unpacked.contains(StringUtils.substringBeforeLast(path.toString(), ".")))
            .map(UserPaths::show)
            .toList();
    if (!missed.isEmpty()) {
      throw new BadInputException(
          "A compressed archive cannot be read: "
              + Words.some(missed, missed.size(), 3)
              + ". Unpack it, or leave it out with a path such as 'folder/*.d'.");
    }
  }

  /** A file that is reached both through a link and directly is still one file. */
  private static Path identity(Path path) throws IOException {
    return UserPaths.isLocal(path)
        ? new Path(new File(path.toUri().getPath()).getCanonicalFile().toURI())
        : path;
  }

  public static String lowerCaseName(Path path) {
    return path.getName().toLowerCase(Locale.ROOT);
  }

  /** Checks every archive's index against its length. */
  public List<Archive> inspect(Configuration conf) throws IOException {
    try {
      return Background.map(archives, file -> Archive.inspect(file, conf));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while the archives were checked");
    }
  }

  /** The names of the historians that wrote the archives, as in ppa_archive.d; empty for none. */
  public SortedSet<String> historians() {
    SortedSet<String> names = new TreeSet<>();
    for (FileStatus archive : archives) {
      names.add(historian(archive.getPath()));
    }
    return names;
  }

  /** The name of the historian that wrote an archive; empty if the file's name has none. */
  public static String historian(Path archive) {
    String name = lowerCaseName(archive);
    return name.substring(0, Math.max(0, name.indexOf("_archive")));
  }
}
