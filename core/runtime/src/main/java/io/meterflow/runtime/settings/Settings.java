package io.meterflow.runtime.settings;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Settings as text, over their defaults. Each job parses those it needs into a typed record. */
public final class Settings {
  public static final Settings DEFAULTS = new Settings(new TreeMap<>());

  /** The setting that makes a run stand in for DAIAD's job. */
  public static final String DAIAD_JOB = "daiad.mapreduce.job.name";

  private final SortedMap<String, String> values;

  private Settings(SortedMap<String, String> values) {
    this.values = values;
  }

  /** These settings with one overridden. An empty value goes back to the default. */
  public Settings with(String key, String value) {
    KnownSettings.check(key);
    SortedMap<String, String> changed = new TreeMap<>(values);
    // A lone tab is a separator, not padding.
    changed.put(key, value.equals("\t") ? value : value.strip());
    return new Settings(changed);
  }

  /** These settings overridden by a command's option, if it was given. */
  public Settings withOption(String key, @Nullable String value) {
    return value == null ? this : with(key, value);
  }

  /** These settings overridden by a properties file. */
  public Settings withFile(Path file) {
    try {
      return withAll(PropertyText.parse(Files.readString(file).replaceFirst("^\uFEFF", "")));
    } catch (IOException | IllegalArgumentException unreadable) {
      String cause =
          Files.exists(file)
              ? "it is not a readable UTF-8 file of key=value lines"
              : "there is no such file";
      throw new BadInputException(
          "Cannot read the settings in " + file + ": " + cause + ". Check the file.", unreadable);
    }
  }

  public Settings withAll(Map<String, String> overrides) {
    Settings merged = this;
    for (Map.Entry<String, String> entry : overrides.entrySet()) {
      merged = merged.with(entry.getKey(), entry.getValue());
    }
    return merged;
  }

  /**
   * Refuses unknown daiad.* keys, or only warns of them if DAIAD's scheduler may have added them.
   */
  public void reportPlatformKeys(Consumer<String> warnings) {
    for (String key : values.keySet()) {
      if (KnownSettings.mayBePlatforms(key)) {
        if (find(DAIAD_JOB).isEmpty()) {
          throw new BadInputException(KnownSettings.complaint(key));
        }
        warnings.accept(KnownSettings.complaint(key) + " Meterflow does not use it.");
      }
    }
  }

  /** A setting that has a default. The parser's IllegalArgumentException says what is wrong. */
  public <T> T get(String key, Function<String, T> parser) {
    return find(key, parser)
        .orElseThrow(
            () ->
                new BadInputException(
                    "The setting " + key + " is missing. Add " + key + "=VALUE."));
  }

  /** A setting that may be absent. */
  public <T> Optional<T> find(String key, Function<String, T> parser) {
    String given = values.getOrDefault(key, "");
    String text = given.isEmpty() ? KnownSettings.defaultOf(key) : given;
    try {
      return text.isEmpty() ? Optional.empty() : Optional.of(parser.apply(text));
    } catch (IllegalArgumentException invalid) {
      throw new BadInputException(
          "Invalid "
              + key
              + " "
              + BadInputException.quote(text)
              + ": "
              + invalid.getMessage()
              + ".",
          invalid);
    }
  }

  public Optional<String> find(String key) {
    return find(key, text -> text);
  }

  /**
   * Meterflow's own settings that were given. Hadoop's are left out, since they can hold secrets.
   */
  public SortedMap<String, String> given() {
    SortedMap<String, String> own = new TreeMap<>(values);
    own.keySet().removeIf(key -> !KnownSettings.contains(key));
    return own;
  }

  /** Every setting that was given, Hadoop's too. */
  public SortedMap<String, String> all() {
    return new TreeMap<>(values);
  }

  /** Passes on the keys that are not Meterflow's. */
  public void applyTo(Configuration conf) {
    values.forEach(
        (key, value) -> {
          if (!KnownSettings.contains(key)) {
            conf.set(key, value);
          }
        });
  }

  public void pack(Packer packer) {
    packer.list(
        given().entrySet(), (entry, out) -> out.text(entry.getKey()).text(entry.getValue()));
  }

  public static Settings unpack(Unpacker unpacker) {
    SortedMap<String, String> values = new TreeMap<>();
    for (int left = unpacker.smallCount(); left > 0; left--) {
      values.put(unpacker.text(), unpacker.text());
    }
    return new Settings(values);
  }
}
