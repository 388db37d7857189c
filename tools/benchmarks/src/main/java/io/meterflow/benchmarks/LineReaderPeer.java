package io.meterflow.benchmarks;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;

/**
 * Counts a local file's lines and their bytes with Hadoop's LineReader, one fixed range for each
 * core. It starts no more of Hadoop than that class needs.
 */
public final class LineReaderPeer {
  private static final int BUFFER_BYTES = 1 << 16;

  private final File file;
  private final LongAdder lines = new LongAdder();
  private final LongAdder bytes = new LongAdder();

  private LineReaderPeer(File file) {
    this.file = file;
  }

  public static void main(String[] arguments) {
    LineReaderPeer peer = new LineReaderPeer(new File(arguments[0]));
    long length = peer.file.length();
    int cores = Runtime.getRuntime().availableProcessors();
    IntStream.range(0, cores)
        .mapToObj(
            core ->
                CompletableFuture.runAsync(
                    () -> peer.count(length * core / cores, length * (core + 1) / cores),
                    work -> new Thread(work).start()))
        .toList()
        .forEach(CompletableFuture::join);
    System.out.printf(Locale.ROOT, "%,d lines%n%,d bytes%n", peer.lines.sum(), peer.bytes.sum());
  }

  /** As in Hadoop, a line that starts on a boundary belongs to the range before it. */
  private void count(long start, long end) {
    try (FileChannel channel = FileChannel.open(file.toPath());
        InputStream in = Channels.newInputStream(channel.position(start))) {
      LineReader reader = new LineReader(in, BUFFER_BYTES);
      Text line = new Text();
      long position = start == 0 ? 0 : start + reader.readLine(line);
      long ownLines = 0;
      long ownBytes = 0;
      for (int read; position <= end && (read = reader.readLine(line)) > 0; position += read) {
        ownLines++;
        ownBytes += line.getLength();
      }
      lines.add(ownLines);
      bytes.add(ownBytes);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
