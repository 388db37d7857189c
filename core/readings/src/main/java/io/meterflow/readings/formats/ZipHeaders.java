package io.meterflow.readings.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.io.IOUtils;

/**
 * Checks a zip's directory against the header before each file. The library takes the last
 * directory that it finds, and stops without an error at a damaged record.
 */
final class ZipHeaders {
  private static final String MARK = "PK\3\4";

  /** A file's checksum and sizes may stand between its data and the next header. */
  private static final int LONGEST_DESCRIPTOR = 24;

  private static final int NAME_LENGTH_AT = 26;
  private static final int EXTRA_LENGTH_AT = 28;
  private static final int FIXED_BYTES = 30;

  private ZipHeaders() {}

  /** Whether a file that is not listed starts the zip, or follows one that is. */
  static boolean hasUnlisted(SeekableByteChannel zip, List<ZipArchiveEntry> listed)
      throws IOException {
    Set<Long> starts =
        listed.stream().map(ZipArchiveEntry::getDataOffset).collect(Collectors.toSet());
    for (ZipArchiveEntry entry : listed) {
      if (isUnlisted(zip, entry.getDataOffset() + entry.getCompressedSize(), starts)) {
        return true;
      }
    }
    return isUnlisted(zip, 0, starts);
  }

  private static boolean isUnlisted(SeekableByteChannel zip, long offset, Set<Long> starts)
      throws IOException {
    ByteBuffer bytes =
        ByteBuffer.allocate(LONGEST_DESCRIPTOR + FIXED_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    IOUtils.read(zip.position(offset), bytes);
    int header = new String(bytes.array(), ISO_8859_1).indexOf(MARK);
    if (header < 0 || header > LONGEST_DESCRIPTOR) {
      return false;
    }
    int length =
        FIXED_BYTES
            + Short.toUnsignedInt(bytes.getShort(header + NAME_LENGTH_AT))
            + Short.toUnsignedInt(bytes.getShort(header + EXTRA_LENGTH_AT));
    return !starts.contains(offset + header + length);
  }
}
