package io.meterflow.readings.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.job.Listing;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Warns when so much is set aside that the input, and not the odd value, may be at fault. */
public final class SetAsideShares implements Closeable {
  private static final Listing LISTING = new Listing("shares");
  private static final int OF_ALL_ONE_IN = 100;
  private static final int OF_A_METER_ONE_IN = 5;
  private static final int NAMED_METERS = 3;

  private final Listing.Writer out;
  private long values;
  private long setAside;

  public SetAsideShares(TaskAttemptContext task) {
    out = LISTING.writer(task);
  }

  public void add(String serial, long ofMeter, long setAsideOfMeter) {
    values += ofMeter;
    setAside += setAsideOfMeter;
    if (setAsideOfMeter * OF_A_METER_ONE_IN > ofMeter) {
      out.add(
          serial.getBytes(UTF_8), new Packer().text(serial).count(ofMeter).count(setAsideOfMeter));
    }
  }

  /** The task's own entry has no serial. */
  @Override
  public void close() throws IOException {
    try (out) {
      if (values > 0) {
        out.add(new byte[1], new Packer().text("").count(values).count(setAside));
      }
    }
  }

  public static void warn(Configuration conf, Path jobOutput, Console console) throws IOException {
    // All values, those set aside, and the meters with a large share.
    long[] counts = new long[3];
    List<String> named = new ArrayList<>();
    LISTING.read(
        conf,
        jobOutput,
        entry -> {
          String serial = entry.text();
          long all = entry.count();
          long aside = entry.count();
          if (serial.isEmpty()) {
            counts[0] += all;
            counts[1] += aside;
          } else if (counts[2]++ < NAMED_METERS) {
            named.add(BadInputException.quote(serial) + " (" + aside + " of " + all + ")");
          }
          return true;
        });
    if (counts[1] * OF_ALL_ONE_IN > counts[0]) {
      console.warn(
          "Set aside "
              + Words.number(counts[1])
              + " of "
              + Words.counted(counts[0], "value")
              + ", which is over 1%. Check the columns and units; set-aside.csv gives the"
              + " reasons.");
    }
    if (counts[2] > 0) {
      console.warn(
          "Set aside over a fifth of the values of "
              + Words.counted(counts[2], "meter")
              + ": "
              + Words.some(named, counts[2], NAMED_METERS)
              + ".");
    }
  }
}
