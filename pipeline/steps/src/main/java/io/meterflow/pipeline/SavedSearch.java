package io.meterflow.pipeline;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The search that the workflow record-finder runs.
 *
 * @param ready the path that exists once a day is whole, with yyyy, MM and dd for the day
 */
public record SavedSearch(String tree, String spec, String script, String ready) {
  private static final String TREE = "meterflow.finder.tree";
  private static final String READY = "meterflow.finder.ready";

  /** Oozie puts the path unquoted into expressions and lists, and takes no glob. */
  private static final Pattern SAFE_PATH = Pattern.compile("[\\w/.:@+=-]+");

  public static boolean isIn(Settings settings) {
    return settings.find(TREE).isPresent();
  }

  /** Throws if the settings have none. */
  public static SavedSearch from(Settings settings) {
    return new SavedSearch(
        settings.get(TREE, text -> text),
        settings.get("meterflow.finder.spec", text -> text),
        settings.get("meterflow.finder.script", text -> text),
        settings.get(READY, text -> text));
  }

  /** Those of the find command. */
  public String[] arguments(LocalDate day, Path output) {
    return new String[] {
      "--hdir=" + tree,
      "--spec=" + spec,
      "--script=" + script,
      "--day=" + day,
      "--records-output=" + output
    };
  }

  /** Throws if the day's records may still be arriving, since too few would look like a result. */
  public void requireReady(LocalDate day, Configuration conf) throws IOException {
    String[] parts = day.toString().split("-");
    Path path = ready(parts[0], parts[1], parts[2], conf);
    if (!path.getFileSystem(conf).exists(path)) {
      throw new BadInputException(
          "There is no "
              + path
              + ", so the day's records may still be arriving. Add it when they have, or deploy"
              + " with another "
              + READY
              + ".");
    }
  }

  /** The path as the template of an Oozie dataset. */
  public String readyTemplate(Configuration conf) throws IOException {
    if (!SAFE_PATH.matcher(ready("2000", "01", "01", conf).toString()).matches()) {
      throw new BadInputException(
          "Oozie cannot wait for "
              + BadInputException.quote(ready)
              + " in "
              + BadInputException.quote(tree)
              + ". Set "
              + READY
              + " to a full path of only a-z, A-Z, 0-9 and / . _ - + =.");
    }
    return ready("${YEAR}", "${MONTH}", "${DAY}", conf).toString();
  }

  private Path ready(String year, String month, String day, Configuration conf) throws IOException {
    String filled =
        ready
            .replaceAll("\\byyyy\\b", Matcher.quoteReplacement(year))
            .replaceAll("\\bMM\\b", Matcher.quoteReplacement(month))
            .replaceAll("\\bdd\\b", Matcher.quoteReplacement(day));
    return UserPaths.resolve(
        filled.startsWith("/") || UserPaths.hasScheme(filled) ? filled : tree + "/" + filled, conf);
  }
}
