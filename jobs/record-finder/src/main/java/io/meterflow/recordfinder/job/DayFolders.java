package io.meterflow.recordfinder.job;

import io.meterflow.recordfinder.spec.Days;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Folders;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import java.io.IOException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;

/**
 * Lists the files of a tree, and opens no month or day outside a range. A file belongs to the last
 * yyyy/MM/dd in its path, so the root may lie above the years or inside them.
 */
final class DayFolders {
  private static final String MONTH_FOLDER =
      "/(?:year=)?([12]\\d{3})/(?:month=)?(0?[1-9]|1[0-2])(?=/)";
  private static final Pattern MONTH = Pattern.compile(".*" + MONTH_FOLDER + "/", Pattern.DOTALL);
  private static final Pattern DAY =
      Pattern.compile(".*" + MONTH_FOLDER + "/(?:day=)?(\\d\\d?)/(.*)", Pattern.DOTALL);
  private static final int NAMES_SHOWN = 3;

  private final FileSystem fs;
  private final Optional<Days> days;
  private final Map<Path, FileStatus> files = new LinkedHashMap<>();
  private final List<String> undated = new ArrayList<>();
  private boolean sawDates;

  private DayFolders(FileSystem fs, Optional<Days> days) {
    this.fs = fs;
    this.days = days;
  }

  /** The root is a folder, a file or a glob. The files come in the order of their paths. */
  static List<FileStatus> list(Path root, Optional<Days> days, Configuration conf, Console console)
      throws IOException {
    DayFolders tree = new DayFolders(root.getFileSystem(conf), days);
    String subject = "Cannot search " + UserPaths.show(root) + ": ";
    try {
      List<FileStatus> tops =
          tree.fs.exists(root)
              ? List.of(tree.fs.getFileStatus(root))
              : Folders.glob(tree.fs, root).stream()
                  .filter(top -> InputPaths.isVisible(top.getPath()))
                  .toList();
      if (tops.isEmpty()) {
        throw new BadInputException(subject + "there is no such file or folder. Check --hdir.");
      }
      for (FileStatus top : tops) {
        tree.visit(top);
      }
    } catch (java.nio.file.AccessDeniedException
        | org.apache.hadoop.security.AccessControlException denied) {
      throw new BadInputException(subject + denied.getMessage() + ". Check permissions.", denied);
    }
    if (!tree.undated.isEmpty()) {
      if (!tree.sawDates) {
        throw new BadInputException(
            subject + "it has no yyyy/MM/dd folders to pick days from. Leave the timerange out.");
      }
      console.warn(
          "Left out, because they are in no day's folder: "
              + Words.some(tree.undated, tree.undated.size(), NAMES_SHOWN));
    }
    return List.copyOf(tree.files.values());
  }

  private void visit(FileStatus entry) throws IOException {
    if (entry.isDirectory()) {
      PathFilter wanted = path -> InputPaths.isVisible(path) && !isOutside(path);
      for (FileStatus child : new TreeSet<>(Folders.list(fs, entry.getPath(), wanted))) {
        visit(child);
      }
      return;
    }
    Optional<LocalDate> day = day(DAY.matcher(entry.getPath().toUri().getPath()));
    sawDates |= day.isPresent();
    if (days.isEmpty() || (day.isPresent() && days.get().overlaps(day.get(), day.get()))) {
      files.put(entry.getPath(), entry);
    } else if (day.isEmpty() && !entry.getPath().getName().endsWith(".avsc")) {
      undated.add(UserPaths.show(entry.getPath()));
    }
  }

  private boolean isOutside(Path folder) {
    if (days.isEmpty()) {
      return false;
    }
    String path = folder.toUri().getPath() + "/";
    Matcher month = MONTH.matcher(path);
    if (month.matches()) {
      sawDates = true;
      return !days.get().overlaps(month(month).atDay(1), month(month).atEndOfMonth());
    }
    Matcher inDay = DAY.matcher(path);
    Optional<LocalDate> day = day(inDay).filter(unused -> inDay.group(4).isEmpty());
    sawDates |= day.isPresent();
    return day.isPresent() && !days.get().overlaps(day.get(), day.get());
  }

  private static Optional<LocalDate> day(Matcher path) {
    if (!path.matches()) {
      return Optional.empty();
    }
    int day = Integer.parseInt(path.group(3));
    return month(path).isValidDay(day) ? Optional.of(month(path).atDay(day)) : Optional.empty();
  }

  private static YearMonth month(Matcher path) {
    return YearMonth.of(Integer.parseInt(path.group(1)), Integer.parseInt(path.group(2)));
  }
}
