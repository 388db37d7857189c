package io.meterflow.loader;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * Gives the same lines for each split as Hadoop's LineRecordReader, which looks for their ends a
 * byte at a time. This looks at eight.
 */
final class PlainLineReader extends RecordReader<LongWritable, Text> {
  private static final int READ_BYTES = 1 << 16;
  private static final long ONES = 0x0101010101010101L;
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final LongWritable offset = new LongWritable();
  private final Text line = new Text();
  private InputStream in = InputStream.nullInputStream();
  private long start;
  private long end;

  /** A line feed stands after the filled part and ends every search, and a word is spare. */
  private byte[] bytes = {};

  /** Where the array starts in the file. */
  private long arrayStart;

  private int filled;
  private boolean fileEnded;

  /** Where the next line starts, in the array and in the file. */
  private int at;

  private long position;

  @Override
  public void initialize(InputSplit block, TaskAttemptContext context) throws IOException {
    FileSplit split = (FileSplit) block;
    start = split.getStart();
    end = start + split.getLength();
    position = start;
    arrayStart = start;
    FSDataInputStream file =
        split.getPath().getFileSystem(context.getConfiguration()).open(split.getPath());
    in = file;
    file.seek(start);
    refill();
    int mark = BYTE_ORDER_MARK.length;
    if (start > 0) {
      // The split before this one reads the line that starts on the boundary, too.
      nextKeyValue();
    } else if (filled >= mark && Arrays.equals(bytes, 0, mark, BYTE_ORDER_MARK, 0, mark)) {
      at = mark;
    }
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    if (position > end) {
      return false;
    }
    int stop = endOfLine(at);
    // The byte after a carriage return must be there as well.
    while (stop >= filled - 1 && !fileEnded) {
      int searched = stop - at;
      refill();
      stop = endOfLine(searched);
    }
    if (at == filled) {
      return false;
    }
    offset.set(position);
    line.set(bytes, at, stop - at);
    at = Math.min(filled, stop + (bytes[stop] == '\r' && bytes[stop + 1] == '\n' ? 2 : 1));
    position = arrayStart + at;
    return true;
  }

  private int endOfLine(int from) {
    for (int next = from; ; next += Long.BYTES) {
      long word = (long) WORDS.get(bytes, next);
      long ends = zeroBytes(word ^ ('\n' * ONES)) | zeroBytes(word ^ ('\r' * ONES));
      if (ends != 0) {
        return next + (Long.numberOfTrailingZeros(ends) >>> 3);
      }
    }
  }

  /** Sets the high bit of the first byte that is zero, and of no byte before it. */
  private static long zeroBytes(long word) {
    return (word - ONES) & ~word & (ONES << 7);
  }

  /** Moves the unread bytes to the front, and reads on. */
  private void refill() throws IOException {
    filled -= at;
    arrayStart += at;
    int needed = Math.addExact(filled, READ_BYTES + Long.BYTES);
    byte[] target = needed > bytes.length ? new byte[Math.max(needed, 2 * needed)] : bytes;
    if (at > 0 || target != bytes) {
      System.arraycopy(bytes, at, target, 0, filled);
    }
    bytes = target;
    at = 0;
    int read = in.readNBytes(bytes, filled, READ_BYTES);
    fileEnded = read < READ_BYTES;
    filled += read;
    bytes[filled] = '\n';
  }

  @Override
  public LongWritable getCurrentKey() {
    return offset;
  }

  @Override
  public Text getCurrentValue() {
    return line;
  }

  @Override
  public float getProgress() {
    return Math.min(1, (float) (position - start) / Math.max(1, end - start));
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
