package io.meterflow.aggregate.fold;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.meters.Membership;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.job.Listing;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Meters that have readings but are in no group. */
public final class Ungrouped implements Closeable {
  private static final Listing LISTING = new Listing("ungrouped");
  private static final int MOST_NAMED = 10_000;
  private static final int NAMED_IN_A_SENTENCE = 10;

  /** How many there are, and the first serials. */
  public record Meters(long count, List<String> serials) {
    /** A line for a closing summary, if there are any. */
    public Optional<String> describe() {
      return count == 0
          ? Optional.empty()
          : Optional.of(
              "  "
                  + Words.counted(count, "meter")
                  + " in no group: "
                  + Words.some(serials, count, NAMED_IN_A_SENTENCE));
    }
  }

  private final Membership membership;
  private final Listing.Writer out;

  public Ungrouped(Membership membership, TaskAttemptContext task) {
    this.membership = membership;
    out = LISTING.writer(task);
  }

  public void check(String serial) {
    if (membership.groupsOf(serial).length == 0) {
      out.add(serial.getBytes(UTF_8), new Packer(32).text(serial));
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  /** Lists them from a finished job's output, and shows each to a check. */
  public static Meters read(Configuration conf, Path jobOutput, Consumer<String> check)
      throws IOException {
    List<String> named = new ArrayList<>();
    AtomicLong count = new AtomicLong();
    LISTING.read(
        conf,
        jobOutput,
        entry -> {
          String serial = entry.text();
          check.accept(serial);
          if (count.getAndIncrement() < MOST_NAMED) {
            named.add(serial);
          }
          return true;
        });
    return new Meters(count.get(), named);
  }
}
