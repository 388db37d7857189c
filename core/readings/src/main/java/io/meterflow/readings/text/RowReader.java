package io.meterflow.readings.text;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.CharArrayReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.util.Collections;
import java.util.Iterator;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * The rows of a piece of a file, exactly one for each line. A stray quote spoils only its own line,
 * so the result does not depend on where a file is split.
 */
public final class RowReader implements Closeable {
  private static final int FIRST_BLOCK = 1 << 13;
  private static final int LARGEST_BLOCK = 1 << 17;

  private final TextFile file;
  private final Configuration conf;
  private final char separator;
  private final long start;
  private final long end;
  private final Reader in;
  private final CsvReader.CsvReaderBuilder csv;
  private final Row row = new Row();

  /** Whole lines up to {@link #blockEnd}, then the start of the next one up to {@link #filled}. */
  private char[] block = new char[0];

  private int blockEnd;
  private int filled;
  private boolean ended;
  private Iterator<Row> parsed = Collections.emptyIterator();
  private long line;
  private long charsRead;

  /** A line of the block and its offset. They move forward only when a line's text is wanted. */
  private long cursorLine;

  private int cursor;

  public RowReader(TextFile file, Configuration conf, char separator, long start, long end) {
    this.file = file;
    this.conf = conf;
    this.separator = separator;
    this.start = start;
    this.end = end;
    csv =
        CsvReader.builder()
            .fieldSeparator(separator)
            .skipEmptyLines(false)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .allowExtraCharsAfterClosingQuote(true);
    try {
      in = file.open(conf, start, end);
    } catch (IOException failed) {
      throw file.explain(failed);
    }
  }

  /** Moves to the next line, if there is one. */
  public boolean next() {
    boolean found = nextOnTrial();
    if (found && row.longestField() > Limits.FIELD) {
      throw Limits.exceeded(place(), "a field", Limits.FIELD);
    }
    return found;
  }

  /** The same with no limit on fields, since under a wrong separator a whole line is one. */
  public boolean nextOnTrial() {
    if (!parsed.hasNext() && !(nextBlock() && parsed.hasNext())) {
      return false;
    }
    parsed.next();
    line++;
    if (row.lineLength() > Limits.LINE) {
      throw Limits.exceeded(place(), "the line", Limits.LINE);
    }
    if (row.hasUnclosedQuoteUpTo(row.size())) {
      parseFrom(startOfNextLine(offsetOfLine()));
    }
    return true;
  }

  public Row row() {
    return row;
  }

  /** The number of the current line within the piece, from 1. */
  public long line() {
    return line;
  }

  /** Whether no piece comes after this one. */
  public boolean reachesEndOfFile() {
    return end >= file.length();
  }

  /** About how much of the piece has been read. */
  public long charsRead() {
    return charsRead;
  }

  /** The current line as it stands in the file. */
  public String text() {
    int from = offsetOfLine();
    return new String(block, from, endOfLine(from) - from);
  }

  /** The file and line, for an error. This reads all of the file before the piece. */
  public String place() {
    long before = 0;
    if (start > 0) {
      try (RowReader earlier = new RowReader(file, conf, separator, 0, start)) {
        while (earlier.next()) {
          before++;
        }
      } catch (IOException failed) {
        throw file.explain(failed);
      }
    }
    return file.name() + ", line " + (before + line);
  }

  private boolean nextBlock() {
    if (ended) {
      return false;
    }
    do {
      ended = fill();
      if (ended && filled > 0 && block[filled - 1] != '\n') {
        block[filled++] = '\n';
      }
      blockEnd = ended ? filled : endOfWholeLines();
    } while (!ended && blockEnd == 0 && block.length < LARGEST_BLOCK);
    if (blockEnd == 0 && !ended) {
      line++;
      throw Limits.exceeded(place(), "the line", Limits.LINE);
    }
    if (blockEnd == 0) {
      return false;
    }
    charsRead += blockEnd;
    cursor = 0;
    cursorLine = line + 1;
    parseFrom(0);
    return true;
  }

  /** Reads on after the last whole line, and tells whether the text has ended. */
  private boolean fill() {
    // Blocks start small because many runs read thousands of small files.
    char[] target =
        block.length < LARGEST_BLOCK ? new char[Math.max(FIRST_BLOCK, 4 * block.length)] : block;
    System.arraycopy(block, blockEnd, target, 0, filled - blockEnd);
    block = target;
    filled -= blockEnd;
    try {
      filled += IOUtils.read(in, block, filled, block.length - filled);
    } catch (IOException failed) {
      throw file.explain(failed);
    }
    return filled < block.length;
  }

  private int endOfWholeLines() {
    // A carriage return at the very end may yet be followed by its line feed.
    int at = block[filled - 1] == '\r' ? filled - 1 : filled;
    while (at > 0 && block[at - 1] != '\n' && block[at - 1] != '\r') {
      at--;
    }
    return at;
  }

  private void parseFrom(int offset) {
    parsed = csv.build(row, new CharArrayReader(block, offset, blockEnd - offset)).iterator();
  }

  private int offsetOfLine() {
    for (; cursorLine < line; cursorLine++) {
      cursor = startOfNextLine(cursor);
    }
    return cursor;
  }

  private int endOfLine(int from) {
    int at = from;
    while (block[at] != '\n' && block[at] != '\r') {
      at++;
    }
    return at;
  }

  private int startOfNextLine(int from) {
    int at = endOfLine(from);
    return block[at] == '\r' && at + 1 < blockEnd && block[at + 1] == '\n' ? at + 2 : at + 1;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
