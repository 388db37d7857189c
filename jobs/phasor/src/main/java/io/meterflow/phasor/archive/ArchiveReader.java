package io.meterflow.phasor.archive;

import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.command.Words;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/** Reads an archive's blocks. Its memory is that of one block, whatever the size of the file. */
public final class ArchiveReader implements Closeable {
  private static final int POINTERS_AT_ONCE = 16_384;

  private final Archive archive;
  private final FSDataInputStream in;
  private final byte[] block;

  private ArchiveReader(Archive archive, FSDataInputStream in) {
    this.archive = archive;
    this.in = in;
    block = new byte[archive.blockBytes()];
  }

  /** Opens an archive, unless the historian has rolled it over since it was inspected. */
  public static ArchiveReader open(Archive archive, Configuration conf) throws IOException {
    Path path = archive.path();
    FSDataInputStream in = Archive.open(path, conf);
    try {
      long length = path.getFileSystem(conf).getFileStatus(path).getLen();
      if (!Archive.inspect(path, length, in).equals(archive)) {
        throw new IOException(UserPaths.show(path) + " changed during the run. Run it again.");
      }
      return new ArchiveReader(archive, in);
    } catch (IOException | RuntimeException failure) {
      in.close();
      throw failure;
    }
  }

  /** Adds a block's samples, in the order of its slots. */
  public void read(int index, Samples into) throws IOException {
    in.seek(archive.offsetOf(index));
    in.readFully(block);
    ByteBuffer bytes = Format.view(block);
    int slots = bytes.capacity() / Format.RECORD_BYTES;
    into.reserve(slots);
    for (int slot = 0; slot < slots; slot++) {
      int at = slot * Format.RECORD_BYTES;
      int seconds = bytes.getInt(at);
      short flags = bytes.getShort(at + 4);
      int value = bytes.getInt(at + 6);
      if ((seconds | flags | value) == 0) {
        return;
      }
      if (seconds < 0 || Format.millis(flags) > 999) {
        throw Archive.damaged(
            archive.path(),
            "the sample at byte "
                + Words.number(archive.offsetOf(index) + at)
                + " has an impossible time");
      }
      into.addReserved(Format.time(seconds, flags), Format.quality(flags), value);
    }
  }

  /** The wanted points' blocks that start in a range of bytes. Ranges that touch share no block. */
  public Cursor blocks(Selection selection, long start, long end) {
    return new Cursor(selection, archive.firstBlockFrom(start), archive.firstBlockFrom(end));
  }

  /** A walk over the block map, which reads no block. */
  public final class Cursor {
    private final Selection selection;
    private final int end;
    private ByteBuffer pointers = ByteBuffer.allocate(0);
    private int index;
    private int point;
    private long start;

    private Cursor(Selection selection, int first, int end) {
      this.selection = selection;
      this.end = end;
      index = first - 1;
    }

    public boolean next() throws IOException {
      while (index + 1 < end) {
        index++;
        if (!pointers.hasRemaining()) {
          int count = Math.min(POINTERS_AT_ONCE, end - index);
          pointers = Archive.read(in, archive.pointerOffset(index), count * Format.POINTER_BYTES);
        }
        point = pointers.getInt();
        start = Format.indexTime(pointers.getDouble(), 0);
        if (point < 1 && point != Format.FREE) {
          throw Archive.damaged(
              archive.path(), "block " + index + " belongs to the impossible point " + point);
        }
        if (point != Format.FREE && selection.points().contains(point)) {
          return true;
        }
      }
      return false;
    }

    public int index() {
      return index;
    }

    /** The time of the first sample that was stored in the block. Later ones may be older. */
    long start() {
      return start;
    }

    public int point() {
      return point;
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
