package io.meterflow.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.runtime.OwnedPaths;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/** What the steps of one workflow job leave for each other, and their logs. */
public record RunFolder(Root root, String id) {
  private static final Duration LIFETIME = Duration.ofDays(30);
  private static final String LOG = ".log";

  private Path path(String name) {
    return new Path(root.state("runs/" + id), name);
  }

  /** Starts the run, or starts it again, and clears away old runs. */
  public void start() throws IOException {
    FileSystem fs = root.fs();
    fs.create(path("started")).close();
    for (FileStatus old : fs.listStatus(root.state("runs"))) {
      if (old.getModificationTime() < started().minus(LIFETIME).toEpochMilli()) {
        OwnedPaths.removeQuietly(fs, old.getPath());
      }
    }
  }

  /** By the file system's clock, which all runs share. Now, if no step got as far. */
  public Instant started() throws IOException {
    try {
      return Instant.ofEpochMilli(root.fs().getFileStatus(path("started")).getModificationTime());
    } catch (FileNotFoundException notStarted) {
      return Instant.now();
    }
  }

  /** Copies the member files, so that every step sees the same ones. */
  public void snapshotMembers() throws IOException {
    FileSystem fs = root.fs();
    Members current = Members.current(root);
    dropMembers();
    fs.mkdirs(path("members"));
    for (String file : current.files()) {
      FileUtil.copy(fs, new Path(file), fs, path("members"), false, fs.getConf());
    }
  }

  public Members members() throws IOException {
    return Members.in(root.fs(), path("members"));
  }

  public void dropMembers() {
    OwnedPaths.removeQuietly(root.fs(), path("members"));
  }

  public void note(String name, Map<String, String> values) throws IOException {
    PropertyFiles.write(root.fs(), path(name), values, "For the later steps");
  }

  /** Empty if no step made that note. */
  public SortedMap<String, String> noted(String name) throws IOException {
    return PropertyFiles.read(root.fs(), path(name));
  }

  public void addLog(String step, List<String> lines) throws IOException {
    if (lines.isEmpty()) {
      return;
    }
    try (OutputStream out = root.fs().create(path(System.currentTimeMillis() + "-" + step + LOG))) {
      out.write((String.join("\n", lines) + "\n").getBytes(UTF_8));
    }
  }

  /** Each step with what it said, in the order in which they ended. */
  public List<Map.Entry<String, String>> logs() throws IOException {
    List<Map.Entry<String, String>> logs = new ArrayList<>();
    for (FileStatus file : root.fs().globStatus(path("*" + LOG))) {
      String name = file.getPath().getName();
      try (InputStream in = root.fs().open(file.getPath())) {
        logs.add(
            Map.entry(
                name.substring(name.indexOf('-') + 1, name.length() - LOG.length()),
                new String(in.readAllBytes(), UTF_8)));
      }
    }
    return logs;
  }
}
