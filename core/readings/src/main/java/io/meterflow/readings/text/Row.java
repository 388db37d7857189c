package io.meterflow.readings.text;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.util.Arrays;
import java.util.List;

/** The fields of one line, without quotes or padding. It is filled again for each line. */
public final class Row extends CsvCallbackHandler<Row> {
  private static final int NONE = Integer.MAX_VALUE;

  private char[] chars = new char[256];

  /** Field i runs from bounds[i] up to bounds[i + 1]. */
  private int[] bounds = new int[16];

  private int size;
  private int unclosedQuote = NONE;
  private int longestField;
  private int lineLength;

  /** Strips padding, and the ="..." that keeps a spreadsheet from changing a number. */
  public String bare(String field) {
    if (field.isEmpty()
        || (!isPadding(field.charAt(0))
            && !isPadding(field.charAt(field.length() - 1))
            && !field.endsWith("\""))) {
      return field;
    }
    beginRecord(0);
    addField(field.toCharArray(), 0, field.length(), false);
    return field(0);
  }

  @Override
  protected void beginRecord(long line) {
    size = 0;
    unclosedQuote = NONE;
    longestField = 0;
    lineLength = -1;
  }

  @Override
  protected void addField(char[] source, int offset, int length, boolean quoted) {
    if (unclosedQuote != NONE) {
      return;
    }
    int from = offset;
    int to = quoted ? endWithinLine(source, offset, offset + length) : offset + length;
    longestField = Math.max(longestField, to - from);
    lineLength += to - from + 1;
    while (from < to && isPadding(source[from])) {
      from++;
    }
    while (from < to && isPadding(source[to - 1])) {
      to--;
    }
    if (to - from >= 2 && source[to - 1] == '"') {
      int opening = source[from] == '=' ? from + 1 : from;
      if (source[opening] == '"' && opening < to - 1) {
        from = opening + 1;
        to--;
      }
    }
    int start = bounds[size];
    if (start + to - from > chars.length || size + 2 > bounds.length) {
      chars = Arrays.copyOf(chars, Math.max(chars.length, 2 * (start + to - from)));
      bounds = Arrays.copyOf(bounds, Math.max(bounds.length, 2 * (size + 2)));
    }
    System.arraycopy(source, from, chars, start, to - from);
    bounds[++size] = start + to - from;
  }

  private int endWithinLine(char[] source, int from, int to) {
    for (int at = from; at < to; at++) {
      if (source[at] == '\n' || source[at] == '\r') {
        unclosedQuote = size;
        return at;
      }
    }
    return to;
  }

  private static boolean isPadding(char c) {
    return c <= ' ' || (c >= '\u00A0' && (Character.isSpaceChar(c) || c == '\uFEFF'));
  }

  @Override
  protected void setComment(char[] source, int offset, int length) {
    throw new IllegalStateException("Comments are switched off");
  }

  @Override
  protected void setEmpty() {}

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return size;
  }

  @Override
  protected Row buildRecord() {
    return this;
  }

  public int size() {
    return size;
  }

  /** Holds every field, each from its {@link #start} up to its {@link #end}. */
  public char[] chars() {
    return chars;
  }

  public int start(int field) {
    return bounds[field];
  }

  public int end(int field) {
    return bounds[field + 1];
  }

  public String field(int field) {
    return start(field) == end(field)
        ? ""
        : new String(chars, start(field), end(field) - start(field));
  }

  public List<String> fields() {
    String[] fields = new String[size];
    Arrays.setAll(fields, this::field);
    return Arrays.asList(fields);
  }

  /** Whether that field and all after it are empty or absent. */
  public boolean isEmptyFrom(int field) {
    return field >= size || bounds[field] == bounds[size];
  }

  /** Whether that field or an earlier one opens a quote that the line does not close. */
  public boolean hasUnclosedQuoteUpTo(int field) {
    return unclosedQuote <= field;
  }

  int longestField() {
    return longestField;
  }

  int lineLength() {
    return lineLength;
  }
}
