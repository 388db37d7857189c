package io.meterflow.phasor.job;

import io.meterflow.phasor.archive.Archive;
import io.meterflow.phasor.archive.ArchiveFiles;
import io.meterflow.phasor.archive.ArchiveReader;
import io.meterflow.phasor.archive.Selection;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.job.CacheFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/**
 * What a job reads.
 *
 * @param archives those that may hold wanted samples, where tasks can reach them
 */
public record ArchiveInput(List<Archive> archives, Selection selection) {
  public static final CacheFile<ArchiveInput> CACHED =
      new CacheFile<>(
          "archives",
          (input, out) -> input.selection.pack(out.list(input.archives, Archive::pack)),
          in -> new ArchiveInput(in.list(Archive::unpack), Selection.unpack(in)));

  /** Leaves out the archives of other times, so that a day of a long history starts few tasks. */
  static ArchiveInput of(List<Archive> archives, Selection selection, Configuration conf)
      throws IOException {
    List<Archive> wanted = new ArrayList<>();
    for (Archive archive : archives) {
      if (selection.mayWant(archive, conf)) {
        wanted.add(archive);
      }
    }
    return new ArchiveInput(wanted, selection);
  }

  /** Throws if two historians have a wanted point with the same ID, since each numbers its own. */
  void refuseSharedIds(Configuration conf) throws IOException {
    List<String> historians =
        archives.stream().map(archive -> ArchiveFiles.historian(archive.path())).toList();
    if (historians.stream().filter(name -> !name.isEmpty()).distinct().count() < 2) {
      return;
    }
    Map<Integer, String> owners = new HashMap<>();
    walk(
        conf,
        (archive, reader, block) -> {
          String own = historians.get(archive);
          String other = own.isEmpty() ? null : owners.putIfAbsent(block.point(), own);
          if (other != null && !other.equals(own)) {
            throw new BadInputException(
                "The historians "
                    + other
                    + " and "
                    + own
                    + " each have a point "
                    + block.point()
                    + ", and the two would be mixed. Read one historian, with a path such as"
                    + " 'folder/"
                    + other
                    + "_*'. If they are one historian, start the archives' names alike.");
          }
        });
  }

  public long bytes() {
    return archives.stream().mapToLong(Archive::length).sum();
  }

  /** Receives the blocks of the input. */
  @FunctionalInterface
  public interface Visitor {
    void visit(int archive, ArchiveReader reader, ArchiveReader.Cursor block) throws IOException;
  }

  /** Walks over the wanted blocks in this process. It is for the visitor to read them or not. */
  public void walk(Configuration conf, Visitor visitor) throws IOException {
    for (int at = 0; at < archives.size(); at++) {
      Archive archive = archives.get(at);
      try (ArchiveReader reader = ArchiveReader.open(archive, conf)) {
        for (ArchiveReader.Cursor block = reader.blocks(selection, 0, archive.length());
            block.next(); ) {
          visitor.visit(at, reader, block);
        }
      }
    }
  }
}
