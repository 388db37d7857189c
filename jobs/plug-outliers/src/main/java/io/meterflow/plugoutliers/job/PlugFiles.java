package io.meterflow.plugoutliers.job;

import io.meterflow.plugoutliers.text.PlugLayout;
import io.meterflow.plugoutliers.text.PlugLayouts;
import io.meterflow.plugoutliers.text.PlugLines;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.Background;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Codecs;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.job.CacheFile;
import io.meterflow.runtime.job.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** The files of a run with their layouts. A file's number is its place. */
record PlugFiles(List<PlugFiles.Source> sources) {
  static final CacheFile<PlugFiles> CACHED =
      new CacheFile<>("plug-files", PlugFiles::pack, PlugFiles::unpack);

  /** Text shrinks to about this share when it is compressed. */
  private static final int COMPRESSION_RATIO = 4;

  record Source(TextFile file, PlugLayout layout) {}

  /** Works out the files' layouts. Throws if one of them is not plug readings. */
  static PlugFiles inspect(
      List<FileStatus> found, InputSettings settings, Configuration conf, Console console)
      throws IOException, InterruptedException {
    CompressionCodecFactory codecs = new Codecs(conf);
    List<Optional<Source>> inspected =
        Background.map(
            found,
            status -> {
              TextFile file = TextFile.of(status, settings.encoding(), codecs, conf);
              return PlugLayouts.detect(file, settings, conf).map(shape -> new Source(file, shape));
            });
    List<String> empty = new ArrayList<>();
    List<Source> sources = new ArrayList<>();
    for (int at = 0; at < found.size(); at++) {
      String name = UserPaths.show(found.get(at).getPath());
      inspected.get(at).ifPresentOrElse(sources::add, () -> empty.add(name));
    }
    String names = Words.some(empty, empty.size(), 3);
    if (sources.isEmpty()) {
      throw new BadInputException(
          "There are no plug readings in " + names + ": empty. Check the delivery.");
    }
    if (!empty.isEmpty()) {
      console.warn("Empty: " + names + ".");
    }
    return new PlugFiles(sources);
  }

  long storedBytes() {
    return sources.stream().mapToLong(source -> source.file.length()).sum();
  }

  /** About how much text the files hold. */
  long textBytes() {
    return sources.stream()
        .map(Source::file)
        .mapToLong(file -> file.length() * (file.codec().isEmpty() ? 1 : COMPRESSION_RATIO))
        .sum();
  }

  /** The files where tasks can read them, under the same numbers. */
  PlugFiles forTasks(Workspace workspace) throws IOException {
    List<Source> reachable = new ArrayList<>();
    for (Source source : sources) {
      TextFile file = source.file;
      reachable.add(
          new Source(
              new TextFile(
                  workspace.forTasks(file.path()), file.length(), file.codec(), file.charset()),
              source.layout));
    }
    return new PlugFiles(reachable);
  }

  String name(int file) {
    return sources.get(file).file.name();
  }

  PlugLines open(FileRange range, Configuration conf) {
    Source source = sources.get(range.file());
    return new PlugLines(source.file, source.layout, conf, range.start(), range.end());
  }

  private void pack(Packer out) {
    out.list(
        sources,
        (source, packer) -> {
          source.file.pack(packer);
          source.layout.pack(packer);
        });
  }

  private static PlugFiles unpack(Unpacker in) {
    return new PlugFiles(
        in.list(each -> new Source(TextFile.unpack(each), PlugLayout.unpack(each))));
  }
}
