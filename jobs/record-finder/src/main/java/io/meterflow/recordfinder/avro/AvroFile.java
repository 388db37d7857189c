package io.meterflow.recordfinder.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.UserPaths;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.apache.avro.AvroRuntimeException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/**
 * The header and blocks of an Avro file. Avro's own reader takes a file that is cut short for one
 * that has ended, and would lose its last records in silence.
 */
public final class AvroFile implements Closeable {
  /** Reads exactly that many records. */
  @FunctionalInterface
  public interface BlockReader {
    void read(Cursor block, int records) throws IOException;
  }

  private static final byte[] MAGIC = {'O', 'b', 'j', 1};
  private static final int MARKER_BYTES = 16;
  private static final int MAX_NUMBER_BYTES = 10;
  private static final int MAX_HEADER_BYTES = 16 << 20;
  private static final int SEARCH_BYTES = 1 << 16;
  private static final int STREAM_BUFFER_BYTES = 4096;

  private final Path path;
  private final long length;
  private final Window window;
  private final Map<String, String> metadata = new HashMap<>();
  private byte[] marker = {};
  private long position;

  private AvroFile(Path path, long length, Configuration conf) throws IOException {
    this.path = path;
    this.length = length;
    try {
      window = new Window(path.getFileSystem(conf).open(path, STREAM_BUFFER_BYTES), length);
    } catch (FileNotFoundException | AccessControlException unreadable) {
      throw new BadInputException(
          "Cannot read " + UserPaths.show(path) + ": " + unreadable.getMessage(), unreadable);
    }
  }

  public static AvroFile open(Path path, long length, Configuration conf) throws IOException {
    AvroFile file = new AvroFile(path, length, conf);
    try {
      file.readHeader();
      return file;
    } catch (IOException | RuntimeException failed) {
      file.close();
      if (failed instanceof DamagedException) {
        throw file.refusal("", String.valueOf(failed.getMessage()));
      }
      throw failed;
    }
  }

  public static boolean startsLikeAvro(FileStatus status, Configuration conf) throws IOException {
    try (AvroFile file = new AvroFile(status.getPath(), status.getLen(), conf)) {
      return file.hasAt(0, MAGIC);
    }
  }

  /** The JSON of the schema that the file was written with. */
  public String schema() {
    return metadata.getOrDefault("avro.schema", "");
  }

  /** Reads the blocks whose leading marker starts in a range of bytes. */
  public void readBlocks(long from, long to, BlockReader reader, LongConsumer bytesDone)
      throws IOException {
    try {
      Codec codec = codec();
      position = findMarker(Math.max(from, position - MARKER_BYTES), to) + MARKER_BYTES;
      while (position - MARKER_BYTES < to && position < length) {
        long size = readBlock(codec, reader);
        position += size;
        bytesDone.accept(size);
      }
    } catch (DamagedException | AvroRuntimeException damage) {
      throw refusal(" at byte " + position, String.valueOf(damage.getMessage()));
    } catch (IndexOutOfBoundsException damage) {
      throw refusal(" at byte " + position, String.valueOf(Encoding.overrun().getMessage()));
    }
  }

  private long readBlock(Codec codec, BlockReader reader) throws IOException {
    long start = position;
    long records = number();
    int size = Codec.requireSize(number());
    Cursor packed = next(size + MARKER_BYTES);
    long end = position;
    position = start;
    int from = packed.take(size);
    if (!standsAt(packed, marker)) {
      throw new DamagedException("the block does not end with the file's marker");
    }
    Cursor block = codec.unpack(packed.bytes(), from, size);
    reader.read(block, Encoding.plausible(records, block.remaining()));
    if (block.remaining() != 0) {
      throw new DamagedException("the block's records do not add up to its size");
    }
    return end - start;
  }

  /** The first marker that starts in the range, or else the range's end. */
  private long findMarker(long from, long to) throws IOException {
    for (long start = from; start < to; start += SEARCH_BYTES) {
      Cursor stretch = window.at(start, SEARCH_BYTES + MARKER_BYTES);
      for (int i = 0; i < SEARCH_BYTES && start + i < to; i++, stretch.take(1)) {
        if (standsAt(stretch, marker)) {
          return start + i;
        }
      }
    }
    return to;
  }

  private void readHeader() throws IOException {
    if (!hasAt(0, MAGIC)) {
      throw new DamagedException(
          length == 0
              ? "it is empty"
              : "it does not start as Avro does (a file that was compressed whole must be"
                  + " unpacked first)");
    }
    position = MAGIC.length;
    for (long entries = number(); entries != 0; entries = number()) {
      if (entries < 0) {
        number();
      }
      for (long i = Math.abs(entries); i > 0; i--) {
        metadata.put(headerText(), headerText());
      }
    }
    marker = next(MARKER_BYTES).copy(MARKER_BYTES);
    codec();
  }

  private Codec codec() {
    return new Codec(metadata.getOrDefault("avro.codec", "null"));
  }

  private String headerText() throws IOException {
    long size = number();
    if (size < 0 || size > MAX_HEADER_BYTES - position) {
      throw new DamagedException(
          "its header is damaged, or above the limit of " + (MAX_HEADER_BYTES >> 20) + " MiB");
    }
    return new String(next((int) size).copy((int) size), UTF_8);
  }

  private long number() throws IOException {
    Cursor in = window.at(position, MAX_NUMBER_BYTES);
    int start = in.position();
    long number = in.number();
    position += in.position() - start;
    if (in.remaining() < 0) {
      throw cutShort();
    }
    return number;
  }

  private Cursor next(int size) throws IOException {
    if (size > length - position) {
      throw cutShort();
    }
    position += size;
    return window.at(position - size, size);
  }

  private boolean hasAt(long start, byte[] expected) throws IOException {
    return standsAt(window.at(start, expected.length), expected);
  }

  private static boolean standsAt(Cursor in, byte[] expected) {
    int from = in.position();
    return in.remaining() >= expected.length
        && Arrays.equals(in.bytes(), from, from + expected.length, expected, 0, expected.length);
  }

  private static DamagedException cutShort() {
    return new DamagedException("the file is cut short, or still being written");
  }

  private BadInputException refusal(String where, String cause) {
    return new BadInputException(
        "Cannot read %s%s: %s. Restore the file, or put _ before its name to leave it out."
            .formatted(UserPaths.show(path), where, cause));
  }

  @Override
  public void close() throws IOException {
    window.close();
  }
}
