package io.meterflow.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.runtime.DraftFile;
import io.meterflow.runtime.settings.PropertyText;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Map;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Small files of keys and values on the cluster. */
public final class PropertyFiles {
  private PropertyFiles() {}

  /** Empty if there is no such file. */
  public static SortedMap<String, String> read(FileSystem fs, Path file) throws IOException {
    try (InputStream in = fs.open(file)) {
      return PropertyText.parse(new String(in.readAllBytes(), UTF_8));
    } catch (FileNotFoundException absent) {
      return new TreeMap<>();
    }
  }

  /** Writes or replaces the file in one step. */
  public static void write(FileSystem fs, Path file, Map<String, String> values, String comment)
      throws IOException {
    Properties properties = new Properties();
    properties.putAll(values);
    try (DraftFile draft = new DraftFile(fs, file)) {
      try (Writer out = new OutputStreamWriter(draft.create(), UTF_8)) {
        properties.store(out, comment);
      }
      draft.publish();
    }
  }
}
