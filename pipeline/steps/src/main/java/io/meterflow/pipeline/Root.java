package io.meterflow.pipeline;

import io.meterflow.ingest.Receipts;
import io.meterflow.meters.Dataset;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Renames;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.fs.viewfs.ViewFileSystem;
import org.apache.hadoop.security.AccessControlException;

/** Where a workflow's deliveries, exports and records lie. */
public record Root(FileSystem fs, Path path, Workflow workflow) {
  /** The last file of a day's folder: it says that the folder is whole. */
  public static final String FLAG = "_SUCCESS";

  public static final String RELEASE_SETTINGS = "meterflow.properties";
  public static final String GROUPS = "groups.csv";
  public static final String USERS = "users.csv";
  public static final String HOLIDAYS = "holidays.csv";
  public static final String METERS = "meters.csv";
  public static final String TARIFF = "tariff.csv";
  public static final String PERIODS = "periods.csv";

  private static final DateTimeFormatter DAY_FOLDER =
      DateTimeFormatter.ofPattern("uuuu/MM/dd", Locale.ROOT);

  /** Oozie puts the path unquoted into XML, expressions and lists. */
  private static final Pattern SAFE_PATH =
      Pattern.compile("([a-z][a-z0-9]*://[\\w.:@-]*)?(/[\\w.+=-]+)+/?");

  public static Root of(Workflow workflow, Settings settings, Configuration conf)
      throws IOException {
    String typed = settings.get("meterflow.root", Root::safe);
    URI home =
        UserPaths.hasScheme(typed) ? new Path(typed).toUri() : FileSystem.getDefaultUri(conf);
    if (!Renames.areAtomic(home)) {
      throw notAtomic(typed, home.getScheme());
    }
    Path path = UserPaths.resolve(typed, conf);
    FileSystem fs = path.getFileSystem(conf);
    // A site can put viewfs behind the scheme hdfs.
    if (fs instanceof ViewFileSystem) {
      throw notAtomic(typed, "viewfs");
    }
    return new Root(fs, path, workflow);
  }

  private static BadInputException notAtomic(String root, String fileSystem) {
    return new BadInputException(
        "meterflow.root "
            + root
            + " is on "
            + fileSystem
            + ", which cannot rename folders and replace files in one step, so a run could read"
            + " half of a delivery or of its own state. Set it to a folder on HDFS, such as"
            + " hdfs://nameservice/meterflow.");
  }

  private static String safe(String path) {
    if (!SAFE_PATH.matcher(path).matches()) {
      throw new IllegalArgumentException(
          "give a full path on the cluster, of only a-z, A-Z, 0-9 and / . _ - + =, such as"
              + " /meterflow");
    }
    return path;
  }

  /**
   * Makes the root if it is missing. Readings tell when people are at home, so others may not look.
   */
  public void create() throws IOException {
    try {
      if (!fs.exists(path)) {
        fs.mkdirs(path, new FsPermission((short) 0750));
      }
    } catch (AccessControlException | ParentNotDirectoryException denied) {
      throw new BadInputException(
          "Cannot create "
              + path
              + ": "
              + String.valueOf(denied.getMessage()).lines().findFirst().orElse("")
              + ". Have it made for you, or set meterflow.root.",
          denied);
    }
  }

  public Path releases() {
    return new Path(path, "releases");
  }

  public Path members(String name) {
    return new Path(path, "members/" + name);
  }

  public Path landing(LocalDate day) {
    return own("landing/" + DAY_FOLDER.format(day));
  }

  public Path export(LocalDate day) {
    return own("exports/" + DAY_FOLDER.format(day));
  }

  /** Where the forecasts are that were made from a day on. */
  public Path forecasts(LocalDate first) {
    return own("forecasts/" + DAY_FOLDER.format(first));
  }

  /** The folder of the tables for SQL engines. */
  public Path tables() {
    return own("tables");
  }

  /** It has a file named for each day that {@code stage} has changed since the last run. */
  public Path stagedMarks() {
    return state("staged");
  }

  public Path state(String name) {
    return own("state/" + name);
  }

  public Receipts receipts(Dataset dataset) {
    return new Receipts(fs, state("receipts/" + dataset.label()));
  }

  /** The days that have a landing folder, whole or not. */
  public NavigableSet<LocalDate> landingDays() throws IOException {
    return daysOf(this::landing);
  }

  /** When each landing folder last gained or lost an entry, such as its flag, in milliseconds. */
  public NavigableMap<LocalDate, Long> landingTimes() throws IOException {
    return modificationTimes(this::landing);
  }

  /** The days that have a folder in some place, such as {@link #export}. */
  public NavigableSet<LocalDate> daysOf(Function<LocalDate, Path> place) throws IOException {
    return new TreeSet<>(modificationTimes(place).keySet());
  }

  private NavigableMap<LocalDate, Long> modificationTimes(Function<LocalDate, Path> place)
      throws IOException {
    Path top = place.apply(LocalDate.EPOCH).getParent().getParent().getParent();
    NavigableMap<LocalDate, Long> days = new TreeMap<>();
    for (FileStatus entry :
        fs.globStatus(new Path(top, "[12][0-9][0-9][0-9]/[01][0-9]/[0-3][0-9]"))) {
      String name = entry.getPath().toString();
      try {
        days.put(
            LocalDate.parse(
                name.substring(name.length() - "yyyy/MM/dd".length()).replace('/', '-')),
            entry.getModificationTime());
      } catch (DateTimeParseException noSuchDay) {
        throw new BadInputException(
            name + " is not a day's folder. Rename or remove it.", noSuchDay);
      }
    }
    return days;
  }

  private Path own(String name) {
    return new Path(
        workflow == Workflow.METER_DAILY ? path : new Path(path, workflow.label()), name);
  }
}
