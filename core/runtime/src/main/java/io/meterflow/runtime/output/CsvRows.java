package io.meterflow.runtime.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.List;
import java.util.OptionalDouble;

/** Writes CSV in UTF-8 with RFC 4180's quoting. */
public final class CsvRows implements Rows {
  private static final class Encoded implements Cells {
    private final byte[] bytes;

    private Encoded(byte[] bytes) {
      this.bytes = bytes;
    }
  }

  private static final String FORMULA_STARTS = "=+-@\t\r";

  private final OutputStream out;
  private final StringWriter quoted = new StringWriter();
  private final CsvWriter quoter;
  private final char separator;
  private byte[] buffer = new byte[1 << 18];
  private int size;
  private long rows;

  public CsvRows(OutputStream out) {
    this(out, ',');
  }

  public CsvRows(OutputStream out, char separator) {
    this.out = out;
    this.separator = separator;
    quoter =
        CsvWriter.builder()
            .fieldSeparator(separator)
            .lineDelimiter(LineDelimiter.LF)
            .bufferSize(0)
            .build(quoted);
  }

  /** Writes the names of the columns, which do not count as a row. */
  public CsvRows header(List<String> columns) throws IOException {
    text(columns.toArray(String[]::new)).endRow();
    rows--;
    return this;
  }

  /** A text without the apostrophe that {@link #encode} may have put in front. */
  public static String asGiven(String text) {
    return text.length() > 1
            && text.charAt(0) == '\''
            && FORMULA_STARTS.indexOf(text.charAt(1)) >= 0
        ? text.substring(1)
        : text;
  }

  /** Encodes text. What a spreadsheet would run as a formula gets an apostrophe in front. */
  @Override
  public Cells encode(String... texts) {
    String[] inert = texts.clone();
    for (int i = 0; i < inert.length; i++) {
      if (!inert[i].isEmpty() && FORMULA_STARTS.indexOf(inert[i].charAt(0)) >= 0) {
        inert[i] = "'" + inert[i];
      }
    }
    StringBuffer line = quoted.getBuffer();
    line.setLength(0);
    quoter.writeRecord(inert);
    line.setCharAt(line.length() - 1, separator);
    return new Encoded(line.toString().getBytes(UTF_8));
  }

  @Override
  public Cells encodeNumbered(String text, int number) {
    return encode(text, Integer.toString(number));
  }

  @Override
  public CsvRows cells(Cells cells) throws IOException {
    byte[] bytes = ((Encoded) cells).bytes;
    makeRoom(bytes.length);
    System.arraycopy(bytes, 0, buffer, size, bytes.length);
    size += bytes.length;
    return this;
  }

  public CsvRows text(String... texts) throws IOException {
    return cells(encode(texts));
  }

  @Override
  public CsvRows number(double value) throws IOException {
    makeRoom(PlainDecimal.LONGEST + 1);
    size = PlainDecimal.write(value, buffer, size);
    buffer[size++] = (byte) separator;
    return this;
  }

  @Override
  public CsvRows number(OptionalDouble value) throws IOException {
    if (value.isPresent()) {
      return number(value.getAsDouble());
    }
    makeRoom(1);
    buffer[size++] = (byte) separator;
    return this;
  }

  @Override
  public CsvRows whole(int value) throws IOException {
    return number(value);
  }

  @Override
  public void endRow() {
    buffer[size - 1] = '\n';
    rows++;
  }

  @Override
  public long rows() {
    return rows;
  }

  private void makeRoom(int needed) throws IOException {
    if (size + needed > buffer.length) {
      out.write(buffer, 0, size);
      size = 0;
      if (needed > buffer.length) {
        buffer = new byte[needed];
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (out) {
      out.write(buffer, 0, size);
    }
  }
}
