package io.meterflow.phasor.archive;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** The samples that a run wants. */
public record Selection(PointIds points, Period period) {
  public static final Selection ALL = new Selection(PointIds.ALL, Period.ALWAYS);

  /** The index keeps fractions of a millisecond that records lack, and was once rounded. */
  private static final int TOLERANCE_MILLIS = 2;

  /**
   * Whether an archive may hold wanted samples. The historian stores a late sample in the archive
   * that covers its time, but there in any block, so only whole archives are left out by time.
   */
  public boolean mayWant(Archive archive, Configuration conf) throws IOException {
    if (archive.end() < period.from() - TOLERANCE_MILLIS) {
      return false;
    }
    if (isBeforeEnd(archive.start())) {
      return true;
    }
    // Another writer may store samples from before the archive's start.
    try (ArchiveReader reader = ArchiveReader.open(archive, conf)) {
      for (ArchiveReader.Cursor block = reader.blocks(this, 0, archive.length()); block.next(); ) {
        if (isBeforeEnd(block.start())) {
          return true;
        }
      }
      return false;
    }
  }

  private boolean isBeforeEnd(long start) {
    return start - TOLERANCE_MILLIS < period.to();
  }

  public void pack(Packer out) {
    out.text(points.toString()).count(period.from()).count(period.to());
  }

  public static Selection unpack(Unpacker in) {
    return new Selection(PointIds.parse(in.text()), new Period(in.count(), in.count()));
  }
}
