package io.meterflow.readings.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.UserPaths;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.net.SocketException;
import java.net.URI;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.util.ReflectionUtils;

/** A text file on any Hadoop file system. The codec is a class name, or empty for a plain file. */
public record TextFile(Path path, long length, String codec, Charset charset) implements Text {
  private static final int LARGE_FILE = 1 << 20;
  private static final int LARGE_BUFFER = 1 << 17;

  /** A small file is opened several times for its first lines, and a run may have thousands. */
  private static final int SMALL_BUFFER = 1 << 12;

  private static final ByteOrderMark[] MARKS = {
    ByteOrderMark.UTF_8,
    ByteOrderMark.UTF_16LE,
    ByteOrderMark.UTF_16BE,
    ByteOrderMark.UTF_32LE,
    ByteOrderMark.UTF_32BE
  };

  /** A failure of the disk or the network, and no fault of the file. */
  public static final class ReadFailure extends UncheckedIOException {
    private ReadFailure(String name, IOException cause) {
      super("Cannot read " + name + ": " + cause.getMessage(), cause);
    }
  }

  /** Describes a file. Its encoding is the given one unless it starts with a byte order mark. */
  public static TextFile of(
      FileStatus status, Charset encoding, CompressionCodecFactory codecs, Configuration conf) {
    TextFile file = unopened(status, encoding, codecs);
    return file.startingWith(file.head(conf, Integer.BYTES));
  }

  /** Describes a file by its name alone. */
  public static TextFile unopened(
      FileStatus status, Charset encoding, CompressionCodecFactory codecs) {
    CompressionCodec codec = codecs.getCodec(status.getPath());
    return new TextFile(
        status.getPath(),
        status.getLen(),
        codec == null ? "" : codec.getClass().getName(),
        encoding);
  }

  /** The same file in the encoding of the byte order mark, if these first bytes have one. */
  public TextFile startingWith(byte[] head) {
    try (BOMInputStream in = withoutMark(new ByteArrayInputStream(head))) {
      return in.hasBOM() ? in(Charset.forName(in.getBOMCharsetName())) : this;
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  public TextFile in(Charset encoding) {
    return new TextFile(path, length, codec, encoding);
  }

  /** The first bytes, unpacked. */
  public byte[] head(Configuration conf, int most) {
    try (InputStream in = bytes(conf, 0, length)) {
      return in.readNBytes(most);
    } catch (FileNotFoundException | AccessControlException denied) {
      throw new BadInputException(
          "Cannot read "
              + name()
              + ": "
              + denied.getMessage()
              + ". Check the file and its permissions.",
          denied);
    } catch (IOException failed) {
      throw explain(failed);
    }
  }

  @Override
  public String name() {
    return UserPaths.show(path);
  }

  /** Whether lines can be found from any offset, by the byte that ends the one before. */
  public boolean isSplittable() {
    return codec.isEmpty()
        && (charset.equals(UTF_8)
            || (charset.canEncode()
                && charset.newEncoder().maxBytesPerChar() == 1
                && "\n".getBytes(charset)[0] == '\n'));
  }

  @Override
  public Reader open(Configuration conf, long start, long end) throws IOException {
    InputStream bytes = bytes(conf, start, end);
    return start == 0 ? decode(bytes) : new InputStreamReader(bytes, charset.newDecoder());
  }

  /** The text of bytes that start at the start. */
  public Reader decode(InputStream bytes) {
    return new InputStreamReader(withoutMark(bytes), charset.newDecoder());
  }

  /**
   * The offset of the first line that starts with a prefix, from one offset above 0 up to another;
   * else that other offset.
   */
  public long findLine(Configuration conf, String prefix, long start, long end) {
    if (start >= Math.min(end, length)) {
      return end;
    }
    try (FSDataInputStream in = path.getFileSystem(conf).open(path)) {
      return LineStarts.find(in, length, prefix.getBytes(charset), start, end);
    } catch (IOException failed) {
      throw explain(failed);
    }
  }

  /** The same lines in UTF-8, for a parser of bytes. A file in UTF-8 is passed on unchecked. */
  @SuppressWarnings("deprecation") // Hadoop 3.3's commons-io has no builders.
  public InputStream openUtf8(Configuration conf, long start, long end) throws IOException {
    if (!charset.equals(UTF_8)) {
      return new ReaderInputStream(open(conf, start, end), UTF_8);
    }
    InputStream bytes = bytes(conf, start, end);
    return start == 0 ? withoutMark(bytes) : bytes;
  }

  @SuppressWarnings("deprecation") // Hadoop 3.3's commons-io has no builders.
  private static BOMInputStream withoutMark(InputStream bytes) {
    // The constructor sorts its array, and two threads that sort one array lose some of its marks.
    return new BOMInputStream(bytes, MARKS.clone());
  }

  /** The unpacked bytes of the lines that start from one offset up to another. */
  public InputStream bytes(Configuration conf, long start, long end) throws IOException {
    FSDataInputStream in =
        path.getFileSystem(conf).open(path, length < LARGE_FILE ? SMALL_BUFFER : LARGE_BUFFER);
    try {
      if (codec.equals(BZip2Codec.class.getName())) {
        // Hadoop's reader searches for each block's mark, and so skips one that is damaged.
        return new BZip2CompressorInputStream(
            new BufferedInputStream(in), /* decompressConcatenated= */ true);
      }
      return codec.isEmpty()
          ? new WholeLines(in, start, end, length)
          : ((CompressionCodec) ReflectionUtils.newInstance(conf.getClassByName(codec), conf))
              .createInputStream(in);
    } catch (ClassNotFoundException | IOException | RuntimeException unusable) {
      in.close();
      throw new IOException(unusable.getMessage(), unusable);
    }
  }

  @Override
  public RuntimeException explain(IOException failure) {
    if (failure instanceof CharacterCodingException
        && path.getName().matches("(?i).*\\.(zip|xlsx?|ods)")) {
      return new BadInputException(
          name() + " is an archive or a workbook, not text. Unpack it, or save it as CSV.",
          failure);
    }
    if (failure instanceof CharacterCodingException) {
      return wrongEncoding(name(), failure);
    }
    if (!codec.isEmpty()
        && !(failure instanceof InterruptedIOException || failure instanceof SocketException)) {
      return new BadInputException(
          "Cannot unpack "
              + name()
              + ": "
              + failure.getMessage()
              + ". Fetch the file again, or unpack it first.",
          failure);
    }
    return new ReadFailure(name(), failure);
  }

  public BadInputException wrongEncoding(String name, IOException failure) {
    return new BadInputException(
        name
            + " is not "
            + charset
            + " text. Set input.encoding, for instance to windows-1252,"
            + " or save the file as CSV in UTF-8.",
        failure);
  }

  public void pack(Packer out) {
    out.text(path.toUri().toString()).count(length).text(codec).text(charset.name());
  }

  public static TextFile unpack(Unpacker in) {
    return new TextFile(
        new Path(URI.create(in.text())), in.count(), in.text(), Charset.forName(in.text()));
  }
}
