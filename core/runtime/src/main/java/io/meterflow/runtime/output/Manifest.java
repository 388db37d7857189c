package io.meterflow.runtime.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.meterflow.runtime.Renames;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.settings.Parsers;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The text of an output folder's {@code _SUCCESS}: a line with the folder's kind, and then the
 * names of its files.
 */
record Manifest(OutputKind kind, List<String> names) {
  static final String SUCCESS = "_SUCCESS";

  /** The manifest's name while its folder is moved file by file, and so is not whole. */
  static final String MOVING = "_MOVING";

  private static final int LONGEST = 1 << 20;

  private static String signature(String kind) {
    return "Written by Meterflow (" + kind + "):";
  }

  /** Lists the files that a folder has now, in a file of the given name. */
  static void write(FileSystem fs, Path folder, OutputKind kind, String name) throws IOException {
    Stream<String> names =
        Stream.of(fs.listStatus(folder)).map(file -> file.getPath().getName()).sorted();
    String text =
        Stream.concat(Stream.of(signature(Parsers.spelling(kind)), SUCCESS), names)
            .collect(joining("\n", "", "\n"));
    try (OutputStream out = fs.create(new Path(folder, name))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /** Empty if Meterflow did not write the folder. */
  static Optional<Manifest> read(FileSystem fs, Path folder) throws IOException {
    String text = head(fs, new Path(folder, SUCCESS));
    List<String> lines =
        (text.isEmpty() ? head(fs, new Path(folder, MOVING)) : text).lines().toList();
    if (lines.isEmpty()) {
      return Optional.empty();
    }
    List<String> names = lines.subList(1, lines.size());
    return kindOf(lines.get(0), names, fs, folder).map(kind -> new Manifest(kind, names));
  }

  /** Version 0.1.0 signed several commands' output alike, so there the files tell them apart. */
  private static Optional<OutputKind> kindOf(
      String signature, List<String> names, FileSystem fs, Path folder) throws IOException {
    if (signature.equals(signature("sample")) && !names.contains("groups.csv")) {
      return Optional.of(OutputKind.PHASOR_ARCHIVES);
    }
    if (!signature.equals(signature("results"))) {
      return Stream.of(OutputKind.values())
          .filter(kind -> signature.equals(signature(Parsers.spelling(kind))))
          .findAny();
    }
    if (names.contains("summary.json")) {
      return Optional.of(
          head(fs, new Path(folder, "summary.json")).contains("\"groups_with_no_rows\"")
              ? OutputKind.EXPORT
              : OutputKind.AGGREGATES);
    }
    if (names.contains("blocks.csv")) {
      return Optional.of(OutputKind.PHASOR_STATS);
    }
    if (names.contains("samples.csv")) {
      return Optional.of(OutputKind.PHASOR_DUMP);
    }
    return Optional.of(
        names.contains("results.csv") ? OutputKind.PHASOR_ANALYSIS : OutputKind.PHASOR_COUNTS);
  }

  private static String head(FileSystem fs, Path file) throws IOException {
    if (!fs.exists(file) || !fs.getFileStatus(file).isFile()) {
      return "";
    }
    try (InputStream in = fs.open(file)) {
      return new String(in.readNBytes(LONGEST), UTF_8);
    }
  }

  boolean lists(String name) {
    return names.contains(name) || name.equals(MOVING);
  }

  /** Takes a folder's {@code _SUCCESS} away, so that no reader starts on it. */
  static void markMoving(FileSystem fs, Path folder) throws IOException {
    if (fs.exists(new Path(folder, SUCCESS))) {
      Renames.replace(fs, new Path(folder, SUCCESS), new Path(folder, MOVING));
    }
  }

  /** Gives a folder that was moved its {@code _SUCCESS}, if all of its files have arrived. */
  static boolean markWhole(FileSystem fs, Path folder) throws IOException {
    Optional<Manifest> manifest = read(fs, folder);
    if (manifest.isEmpty() || !fs.exists(new Path(folder, MOVING))) {
      return false;
    }
    for (String name : manifest.get().names) {
      if (!name.equals(SUCCESS) && !fs.exists(UserPaths.child(folder, name))) {
        return false;
      }
    }
    Renames.replace(fs, new Path(folder, MOVING), new Path(folder, SUCCESS));
    return true;
  }
}
