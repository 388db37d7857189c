package io.meterflow.readings.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.meterflow.readings.text.RowCursor;
import io.meterflow.runtime.BadInputException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;

/** Parquet's flat columns. Its row groups are shared out among the pieces. */
final class Parquet implements Format {
  /** About what a value takes as text. */
  static final int VALUE_BYTES = 10;

  private static final int MOST_COLUMNS = 16_384;

  /** A row group is held in memory while it is read. */
  private static final int LARGEST_GROUP = 256 << 20;

  /** The mark that ends one file, and the mark that starts another. */
  private static final long SEAM = ByteBuffer.wrap("PAR1PAR1".getBytes(US_ASCII)).getLong();

  @Override
  public List<Source.Table> tables(Content content, Allowance allowance, Configuration conf)
      throws IOException {
    try (ParquetFileReader file = read(content, conf)) {
      int columns = file.getFileMetaData().getSchema().getFieldCount();
      if (columns > MOST_COLUMNS) {
        throw Refusals.pastLimit(content.name(), MOST_COLUMNS, "columns");
      }
      for (BlockMetaData group : file.getRowGroups()) {
        if (group.getCompressedSize() > LARGEST_GROUP) {
          throw Refusals.pastLimit(content.name(), LARGEST_GROUP >> 20, "MB in a row group");
        }
        // A few bytes can stand for any number of equal values.
        allowance.takeBytes(Math.multiplyExact(group.getRowCount(), Math.max(Long.BYTES, columns)));
      }
      refuseJoined(content, file, conf);
      return List.of(Source.Table.only(file.getRecordCount() * columns * VALUE_BYTES));
    } catch (ParquetCryptoRuntimeException encrypted) {
      throw Refusals.of(content.name(), "it is encrypted. Write it again without encryption.");
    }
  }

  /**
   * Joined files have the last one's footer, whose offsets lead into the first. If those pages can
   * be read, nothing else would show that rows are missing.
   */
  private static void refuseJoined(Content content, ParquetFileReader file, Configuration conf)
      throws IOException {
    long afterPages =
        file.getRowGroups().stream()
            .flatMap(group -> group.getColumns().stream())
            .mapToLong(column -> column.getStartingPos() + column.getTotalSize())
            .max()
            .orElse(0);
    try (SeekableByteChannel bytes = content.channel(conf);
        InputStream rest =
            new BufferedInputStream(Channels.newInputStream(bytes.position(afterPages)))) {
      long last = 0;
      for (int next = rest.read(); next >= 0; next = rest.read()) {
        last = (last << Byte.SIZE) | next;
        if (last == SEAM) {
          throw Refusals.of(
              content.name(),
              "it is several Parquet files joined into one. Deliver each file by itself.");
        }
      }
    }
  }

  @Override
  public RowCursor open(Source source, Configuration conf, char separator, long start, long end)
      throws IOException {
    ParquetFileReader file = read(source.content(), conf);
    try {
      return new ParquetRows(source, file, start, end);
    } catch (RuntimeException damaged) {
      file.close();
      throw damaged;
    }
  }

  private static ParquetFileReader read(Content content, Configuration conf) throws IOException {
    ParquetReadOptions options =
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new ParquetPages(content.name()))
            .usePageChecksumVerification(true)
            .build();
    SeekableByteChannel bytes = content.channel(conf);
    try {
      return ParquetFileReader.open(new Input(content, bytes), options);
    } catch (OutOfMemoryError | StackOverflowError absurd) {
      bytes.close();
      throw tooLarge(content.name());
    }
  }

  /** The library makes room for whatever count a file states, before it reads the values. */
  static BadInputException tooLarge(String name) {
    return Refusals.of(
        name,
        "it states sizes that do not fit in memory. If it is not damaged, write it with smaller"
            + " row groups, or give Java more memory.");
  }

  private record Input(Content content, SeekableByteChannel bytes) implements InputFile {
    @Override
    public long getLength() throws IOException {
      return bytes.size();
    }

    @Override
    public SeekableInputStream newStream() {
      return new DelegatingSeekableInputStream(Channels.newInputStream(bytes)) {
        @Override
        public long getPos() throws IOException {
          return bytes.position();
        }

        @Override
        public void seek(long offset) throws IOException {
          bytes.position(offset);
        }
      };
    }

    @Override
    public String toString() {
      return "it";
    }
  }

  @Override
  public List<Class<?>> libraries() {
    return List.of(
        ParquetFileReader.class,
        MessageType.class,
        InputFile.class,
        org.apache.parquet.column.values.bitpacking.Packer.class,
        org.apache.parquet.format.Util.class,
        shaded.parquet.com.fasterxml.jackson.databind.ObjectMapper.class,
        org.locationtech.jts.io.WKBReader.class,
        io.airlift.compress.Decompressor.class);
  }
}
