package io.meterflow.runtime.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Nearest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The settings that exist, and their defaults. Both are read from the commented settings file. */
final class KnownSettings {
  private static final Pattern ENTRY =
      Pattern.compile("^#?([a-z][\\w.-]+)=(.*)$", Pattern.MULTILINE);
  private static final List<String> OWN_PREFIXES = List.of("meterflow.", "input.", "daiad.");
  private static final int SLIP_OF_THE_HAND = 2;
  private static final Map<String, String> DEFAULTS = load();

  private KnownSettings() {}

  private static Map<String, String> load() {
    try (InputStream in =
        requireNonNull(KnownSettings.class.getResourceAsStream("meterflow.properties"))) {
      Map<String, String> defaults = new TreeMap<>();
      for (Matcher entry = ENTRY.matcher(new String(in.readAllBytes(), UTF_8)); entry.find(); ) {
        defaults.put(entry.group(1), entry.group(2));
      }
      return defaults;
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  static boolean contains(String key) {
    return DEFAULTS.containsKey(key);
  }

  /** Empty for a setting that has no fixed default. */
  static String defaultOf(String key) {
    return requireNonNull(DEFAULTS.get(key), key);
  }

  /**
   * Refuses a key that was meant to be Meterflow's, since ignoring it could change the totals. One
   * that may be the platform's is left to {@link Settings#reportPlatformKeys}.
   */
  static void check(String key) {
    if (contains(key) || mayBePlatforms(key)) {
      return;
    }
    if (!key.contains(".")
        || OWN_PREFIXES.stream().anyMatch(key.toLowerCase(Locale.ROOT)::startsWith)
        || isNearKnown(key)) {
      throw new BadInputException(complaint(key));
    }
  }

  /** DAIAD's scheduler may pass keys of its own, under the prefix that it shares with Meterflow. */
  static boolean mayBePlatforms(String key) {
    return key.startsWith("daiad.") && !contains(key) && !isNearKnown(key);
  }

  static String complaint(String key) {
    return "Unknown setting "
        + BadInputException.quote(key)
        + ". Did you mean "
        + Nearest.among(key, DEFAULTS.keySet()).orElseThrow()
        + "?";
  }

  private static boolean isNearKnown(String key) {
    return DEFAULTS.keySet().stream()
        .anyMatch(known -> Nearest.distance(key, known) <= SLIP_OF_THE_HAND);
  }
}
