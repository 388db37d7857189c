package io.meterflow.operations.backup;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.meterflow.runtime.Background;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.command.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * What a backup holds.
 *
 * @param taken when the backup had the locks. It also tells one backup from another
 * @param root the files and folders of the root, by their paths below it
 * @param checksums the length and CRC-32C of every other file of the backup
 */
record Catalog(
    int format,
    String taken,
    List<TableCopy> tables,
    SortedMap<String, RootCopy.Entry> root,
    SortedMap<String, String> checksums) {
  private static final String FILE = "backup.json";
  private static final int FORMAT = 1;
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

  /** Describes a backup's folder, whose other files are all written. */
  static Catalog write(
      FileSystem fs,
      Path folder,
      Instant taken,
      List<TableCopy> tables,
      SortedMap<String, RootCopy.Entry> root)
      throws IOException, InterruptedException {
    Catalog catalog = new Catalog(FORMAT, taken.toString(), tables, root, checksums(fs, folder));
    try (OutputStream out = fs.create(new Path(folder, FILE))) {
      JSON.writerWithDefaultPrettyPrinter().writeValue(out, catalog);
    }
    return catalog;
  }

  /** Reads every file, and throws unless the backup is as it was written. */
  static Catalog verify(FileSystem fs, Path folder) throws IOException, InterruptedException {
    Catalog catalog = read(fs, folder);
    Map<String, String> found = checksums(fs, folder);
    for (Map.Entry<String, String> file : catalog.checksums.entrySet()) {
      String checksum = found.remove(file.getKey());
      if (!file.getValue().equals(checksum)) {
        throw notWhole(folder, file.getKey() + (checksum == null ? " is missing" : " has changed"));
      }
    }
    // Any file in a table's folder would be read as rows.
    for (String name : found.keySet()) {
      if (name.startsWith(TableCopy.FOLDER)) {
        throw notWhole(folder, name + " is no part of it");
      }
    }
    for (String name : catalog.root.keySet()) {
      if (name.startsWith("/") || List.of(name.split("/")).contains("..")) {
        throw notWhole(folder, FILE + " names " + name + ", which is outside the root");
      }
    }
    return catalog;
  }

  private static Catalog read(FileSystem fs, Path folder) throws IOException {
    if (!fs.exists(new Path(folder, FILE))) {
      throw notWhole(folder, FILE + " is missing");
    }
    try (InputStream in = fs.open(new Path(folder, FILE))) {
      JsonNode json = JSON.readTree(in);
      if (json.path("format").asInt() > FORMAT) {
        throw new BadInputException(
            "%s has format %s, and this Meterflow knows format %d. Use the version that wrote it."
                .formatted(UserPaths.show(folder), json.path("format"), FORMAT));
      }
      if (json.isObject()) {
        return JSON.treeToValue(json, Catalog.class);
      }
    } catch (JsonProcessingException damaged) {
      throw notWhole(folder, FILE + " is damaged (" + damaged.getOriginalMessage() + ")");
    }
    throw notWhole(folder, FILE + " is damaged");
  }

  private static BadInputException notWhole(Path folder, String cause) {
    return new BadInputException(
        UserPaths.show(folder) + " is not a whole backup: " + cause + ". Nothing was restored.");
  }

  private static SortedMap<String, String> checksums(FileSystem fs, Path folder)
      throws IOException, InterruptedException {
    SortedMap<String, FileStatus> all = RootCopy.list(fs, folder);
    List<String> files =
        all.entrySet().stream()
            .filter(entry -> entry.getValue().isFile())
            .map(Map.Entry::getKey)
            .toList();
    List<String> sums = Background.map(files, name -> checksum(fs, UserPaths.child(folder, name)));
    SortedMap<String, String> checksums = new TreeMap<>();
    for (int at = 0; at < files.size(); at++) {
      checksums.put(files.get(at), sums.get(at));
    }
    return checksums;
  }

  private static String checksum(FileSystem fs, Path file) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(fs.open(file), new CRC32C())) {
      long length = in.transferTo(OutputStream.nullOutputStream());
      return length + " " + Long.toHexString(in.getChecksum().getValue());
    }
  }

  /** A line for each table, and one for the root. */
  String contents() {
    StringBuilder lines = new StringBuilder();
    for (TableCopy table : tables) {
      lines.append("\n  " + table.name() + ": " + Words.counted(table.rows(), "row"));
    }
    long files = root.values().stream().filter(entry -> !entry.folder()).count();
    return lines + "\n  the root: " + Words.counted(files, "file");
  }
}
