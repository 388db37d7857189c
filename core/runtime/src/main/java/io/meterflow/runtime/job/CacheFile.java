package io.meterflow.runtime.job;

import static java.util.Objects.requireNonNull;

import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** A value that reaches a job's tasks through the distributed cache. */
public final class CacheFile<T> {
  private final String name;
  private final BiConsumer<T, Packer> pack;
  private final Function<Unpacker, T> unpack;

  /** Tasks that share a JVM share one copy, by the name of the file that it came from. */
  private final Map<String, WeakReference<T>> loaded = new HashMap<>();

  public CacheFile(String name, BiConsumer<T, Packer> pack, Function<Unpacker, T> unpack) {
    this.name = name;
    this.pack = pack;
    this.unpack = unpack;
  }

  public synchronized void attach(Workspace workspace, Job job, T value) throws IOException {
    Configuration conf = job.getConfiguration();
    String link = OwnedPaths.newName(name + "-");
    // Tasks in this process are given the value itself.
    if (!Engine.inProcess(conf)) {
      Path file = workspace.path(link);
      Packer packer = new Packer();
      pack.accept(value, packer);
      try (OutputStream out = file.getFileSystem(conf).create(file)) {
        out.write(packer.array(), 0, packer.size());
      }
      job.addCacheFile(linkedAs(file, link));
    }
    conf.set(key(), link);
    loaded.put(link, new WeakReference<>(value));
    // The client plans splits from it, and has no link to load it through.
    workspace.retain(value);
  }

  /** A cache file's entry, which makes it appear to tasks under that link. */
  public static URI linkedAs(Path file, String link) throws IOException {
    URI uri = file.toUri();
    try {
      return new URI(uri.getScheme(), uri.getAuthority(), uri.getPath(), null, link);
    } catch (URISyntaxException invalid) {
      throw new IOException(invalid);
    }
  }

  /** The local runner links cache files into the working folder, which is the user's own. */
  public static String linkBeside(Path file) {
    java.nio.file.Path working = java.nio.file.Path.of(System.getProperty("user.dir"));
    return "../".repeat(working.getNameCount()) + file.toUri().getPath().substring(1) + ".link";
  }

  /** The value, for a task. It may be shared with other tasks, so it must not be changed. */
  public synchronized T load(Configuration conf) {
    String link = requireNonNull(conf.get(key()), name);
    WeakReference<T> known = loaded.get(link);
    T value = known == null ? null : known.get();
    if (value == null) {
      try {
        value = unpack.apply(new Unpacker(Files.readAllBytes(java.nio.file.Path.of(link))));
      } catch (IOException failed) {
        throw new UncheckedIOException(failed);
      }
      loaded.put(link, new WeakReference<>(value));
    }
    return value;
  }

  private String key() {
    return "meterflow.internal.cache." + name;
  }
}
