package io.meterflow.ingest;

import io.meterflow.meters.Span;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.Listing;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * A set of times, to the quarter of an hour, which is fine enough to tell any zone's days apart.
 */
final class QuarterHours {
  /** The times of a job's readings, or at least each meter's first and last. */
  static final Listing COVERED = new Listing("covered");

  /** The times of the readings that a job withdraws. */
  static final Listing WITHDRAWN = new Listing("withdrawn");

  private static final long SECONDS = 900;

  private final LongSet quarters = new LongOpenHashSet();

  void add(long epochSecond) {
    quarters.add(Math.floorDiv(epochSecond, SECONDS));
  }

  void addAll(QuarterHours other) {
    quarters.addAll(other.quarters);
  }

  boolean isEmpty() {
    return quarters.isEmpty();
  }

  boolean overlaps(QuarterHours other) {
    return quarters.longStream().anyMatch(other.quarters::contains);
  }

  /** The epoch second at which each starts, in order. */
  LongStream starts() {
    return quarters.longStream().sorted().map(quarter -> quarter * SECONDS);
  }

  Span extent() {
    return new Span(starts().min().orElseThrow(), starts().max().orElseThrow() + SECONDS);
  }

  Span last() {
    long end = extent().end();
    return new Span(end - SECONDS, end);
  }

  Packer pack(Packer out) {
    out.count(quarters.size());
    quarters.forEach((long quarter) -> out.signed(quarter));
    return out;
  }

  QuarterHours addPacked(Unpacker in) {
    for (int left = in.smallCount(); left > 0; left--) {
      quarters.add(in.signed());
    }
    return this;
  }

  /** Hands a task's set to the client. */
  void list(Listing listing, TaskAttemptContext task) throws IOException {
    if (!isEmpty()) {
      try (Listing.Writer out = listing.writer(task)) {
        out.add(new byte[1], pack(new Packer()));
      }
    }
  }

  /** The union of the sets that a job's tasks listed. */
  static QuarterHours read(Listing listing, Configuration conf, Path jobOutput) throws IOException {
    QuarterHours all = new QuarterHours();
    listing.read(
        conf,
        jobOutput,
        entry -> {
          all.addPacked(entry);
          return true;
        });
    return all;
  }
}
