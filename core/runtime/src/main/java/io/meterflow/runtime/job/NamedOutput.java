package io.meterflow.runtime.job;

import static java.util.Objects.requireNonNull;

import io.meterflow.runtime.FullDisk;
import java.io.File;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FSError;

/** A local file's stream, whose failures name the file. Hadoop's own give only the reason. */
final class NamedOutput extends FilterOutputStream {
  private final File file;

  NamedOutput(File file, OutputStream hadoops) {
    super(hadoops);
    this.file = file;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    try {
      out.write(bytes, from, length);
    } catch (FSError failed) {
      throw FullDisk.naming(file, requireNonNull(failed.getCause()));
    }
  }
}
