package io.meterflow.operations.release;

import io.meterflow.pipeline.PropertyFiles;
import io.meterflow.pipeline.Root;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A release on the cluster. Its folder's name is Meterflow's version and a number that counts up.
 */
public record Release(Path folder, Settings settings) {
  private static final Pattern NAME = Pattern.compile("[^._].*-(\\d{1,9})");

  /** The settings that only tell a command where to look. */
  static final Set<String> LOCAL_SETTINGS = Set.of("meterflow.root", "meterflow.oozie.url");

  public static Optional<Release> newest(Root root) throws IOException {
    FileSystem fs = root.fs();
    Optional<Path> newest =
        Stream.of(fs.exists(root.releases()) ? fs.listStatus(root.releases()) : new FileStatus[0])
            .map(FileStatus::getPath)
            .filter(folder -> NAME.matcher(folder.getName()).matches())
            .max(Comparator.comparingInt(Release::numberOf));
    if (newest.isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> stored =
        PropertyFiles.read(fs, new Path(newest.get(), Root.RELEASE_SETTINGS));
    return Optional.of(new Release(newest.get(), Settings.DEFAULTS.withAll(stored)));
  }

  static int numberOf(Path folder) {
    return Integer.parseInt(NAME.matcher(folder.getName()).replaceFirst("$1"));
  }

  public String name() {
    return folder.getName();
  }

  /** Throws if a command was given a setting that a run of this release would not have. */
  public void requireHas(Settings given) {
    Map<String, String> own = settings.all();
    given
        .all()
        .forEach(
            (key, value) -> {
              String released = own.getOrDefault(key, "");
              boolean same =
                  given.given().containsKey(key)
                      ? settings.find(key).equals(given.find(key))
                      : released.equals(value);
              if (!same && !LOCAL_SETTINGS.contains(key)) {
                throw new BadInputException(
                    "Workflows take their settings from a release, and "
                        + name()
                        + " has another "
                        + key
                        + " than this command was given. Run 'meterflow deploy' with the new"
                        + " settings first.");
              }
            });
  }
}
