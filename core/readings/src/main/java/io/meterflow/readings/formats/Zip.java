package io.meterflow.readings.formats;

import io.meterflow.runtime.NaturalOrder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;

/** Lists a zip from its directory, without unpacking anything. */
final class Zip {
  private static final int LONGEST_NAME = 250;

  /** The library holds the whole directory in memory, at several times this size. */
  private static final int MOST_DIRECTORY_BYTES = 16 << 20;

  private Zip() {}

  /** Its files, hidden ones too, in the natural order of their names. */
  @SuppressWarnings("deprecation") // Hadoop 3.3's commons-compress has no builders.
  static List<Entry> entries(Content zip, Allowance allowance, Configuration conf) {
    List<Entry> entries = new ArrayList<>();
    try (SeekableByteChannel bytes = zip.channel(conf);
        ZipFile directory = new ZipFile(new Metered(zip, bytes))) {
      List<ZipArchiveEntry> listed = Collections.list(directory.getEntries());
      for (ZipArchiveEntry entry : listed) {
        allowance.takeEntry();
        allowance.takeBytes(
            entry.getCompressedSize() < 0
                ? -1
                : Math.max(entry.getSize(), entry.getCompressedSize()));
        if (!entry.isDirectory() || entry.getSize() > 0) {
          entries.add(entry(zip, entry));
        }
      }
      if (ZipHeaders.hasUnlisted(bytes, listed)) {
        throw Refusals.of(
            zip.name(),
            "it holds files that its directory leaves out, so it is damaged, cut short or joined"
                + " from several zips. Fetch the file again, or deliver each zip by itself.");
      }
    } catch (IOException | RuntimeException failed) {
      throw Refusals.damaged(zip.name(), "a zip", failed);
    }
    entries.sort(Comparator.comparing(Entry::name, NaturalOrder::compare));
    return entries;
  }

  private static Entry entry(Content zip, ZipArchiveEntry entry) {
    String name =
        StringUtils.abbreviateMiddle(
            entry.getName().replace('\\', '/').replaceAll("\\p{Cntrl}", "?"), "...", LONGEST_NAME);
    if (entry.getGeneralPurposeBit().usesEncryption()) {
      throw Refusals.of(
          zip.name() + "/" + name, "it is encrypted. Unpack it with its password first.");
    }
    int method = entry.getMethod();
    if (method != ZipEntry.STORED && method != ZipEntry.DEFLATED && method != Entry.DEFLATE64) {
      throw Refusals.of(
          zip.name() + "/" + name,
          "it is packed with method "
              + method
              + ", and only Deflate and Deflate64 are read. Unpack it first.");
    }
    return new Entry(
        name,
        method,
        entry.getDataOffset(),
        entry.getCompressedSize(),
        entry.getSize(),
        entry.getCrc());
  }

  /** As in folders, which also leaves out __MACOSX. */
  static boolean isHidden(Entry entry) {
    return Stream.of(entry.name().split("/"))
        .anyMatch(
            part -> part.startsWith("_") || (part.startsWith(".") && !part.matches("\\.\\.?")));
  }

  /** Refuses a directory that would fill the heap, while the library is still reading it. */
  private static final class Metered implements SeekableByteChannel {
    private final Content zip;
    private final SeekableByteChannel in;
    private long count;

    Metered(Content zip, SeekableByteChannel in) {
      this.zip = zip;
      this.in = in;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
      count += target.remaining();
      if (count > MOST_DIRECTORY_BYTES) {
        throw Refusals.pastLimit(
            zip.name(), MOST_DIRECTORY_BYTES >> 20, "MB in its list of entries");
      }
      return in.read(target);
    }

    @Override
    public long position() throws IOException {
      return in.position();
    }

    @Override
    public SeekableByteChannel position(long offset) throws IOException {
      in.position(offset);
      return this;
    }

    @Override
    public long size() throws IOException {
      return in.size();
    }

    @Override
    public int write(ByteBuffer source) {
      throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
      throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
      return in.isOpen();
    }

    @Override
    public void close() {}
  }
}
