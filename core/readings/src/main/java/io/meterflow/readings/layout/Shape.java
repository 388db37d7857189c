package io.meterflow.readings.layout;

import io.meterflow.readings.text.Rows;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import org.apache.hadoop.conf.Configuration;

/**
 * Where the readings stand in a file.
 *
 * @param preambleLines the header and the lines above it
 * @param preambleBytes an offset that lies past them
 */
public record Shape(char separator, long preambleLines, long preambleBytes, Columns columns) {

  /** The rows of a piece of the file. Whichever piece starts at 0 takes all of the preamble. */
  public Rows open(TextFile file, Configuration conf, long start, long end) {
    return new Rows(
        file,
        conf,
        separator,
        start == 0 ? 0 : Math.max(start, preambleBytes),
        Math.max(end, preambleBytes));
  }

  /** Passes the preamble, and returns the number of lines that it had. */
  public long skipPreamble(Rows rows, long start) {
    long skipped = 0;
    while (start == 0 && skipped < preambleLines && rows.next()) {
      skipped++;
    }
    return skipped;
  }

  void pack(Packer out) {
    columns.pack(out.count(separator).count(preambleLines).count(preambleBytes));
  }

  static Shape unpack(Unpacker in) {
    return new Shape((char) in.count(), in.count(), in.count(), Columns.unpack(in));
  }
}
