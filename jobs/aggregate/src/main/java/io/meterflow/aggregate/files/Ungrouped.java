package io.meterflow.aggregate.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.meters.Membership;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.job.Listing;
import java.io.Closeable;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Meters that have readings but are in no group. */
final class Ungrouped implements Closeable {
  private static final Listing LISTING = new Listing("ungrouped");
  private static final int MOST_NAMED = 10_000;

  /** How many there are, and the first serials. */
  record Meters(long count, List<String> serials) {}

  private final Membership membership;
  private final Listing.Writer out;

  Ungrouped(Membership membership, TaskAttemptContext task) {
    this.membership = membership;
    out = LISTING.writer(task);
  }

  void check(String serial) {
    if (membership.groupsOf(serial).length == 0) {
      out.add(serial.getBytes(UTF_8), new Packer(32).text(serial));
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  /**
   * Lists them from a finished job's output. Throws if one seems to be a member that is spelled in
   * another way.
   */
  static Meters read(Configuration conf, Path jobOutput, Membership membership) throws IOException {
    List<String> named = new ArrayList<>();
    Map<String, String> members = new HashMap<>();
    AtomicLong count = new AtomicLong();
    LISTING.read(
        conf,
        jobOutput,
        entry -> {
          String serial = entry.text();
          if (count.getAndIncrement() == 0) {
            membership.serials().forEach(member -> members.put(fold(member), member));
          }
          String twin = members.get(fold(serial));
          if (twin != null) {
            throw new BadInputException(
                "The meter "
                    + BadInputException.quote(serial)
                    + " is in no group, but the groups file has "
                    + BadInputException.quote(twin)
                    + ". Spell the serial the same in both files; if these are two meters, put each"
                    + " in a group.");
          }
          if (named.size() < MOST_NAMED) {
            named.add(serial);
          }
          return true;
        });
    return new Meters(count.get(), named);
  }

  /** Typing changes letter case, and spreadsheets drop leading zeros. */
  private static String fold(String serial) {
    return Normalizer.normalize(
            org.apache.commons.lang3.StringUtils.stripStart(serial, "0"), Normalizer.Form.NFC)
        .toLowerCase(Locale.ROOT);
  }
}
