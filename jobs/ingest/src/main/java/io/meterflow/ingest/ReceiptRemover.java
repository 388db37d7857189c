package io.meterflow.ingest;

import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.runtime.DraftFile;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes values out of receipts.
 *
 * @param times those of the values that go, by serial
 */
public record ReceiptRemover(FileSystem fs, Map<String, List<Span>> times) {
  private boolean goes(String serial, long time) {
    return times.getOrDefault(serial, List.of()).stream().anyMatch(span -> span.contains(time));
  }

  /** The files of a receipt that have any of those values. */
  public List<Path> filesOf(Receipt receipt) throws IOException {
    List<Path> found = new ArrayList<>();
    for (FileStatus part :
        fs.listStatus(new Path(receipt.folder(), Receipt.PARTS), InputPaths::isVisible)) {
      if (copy(part.getPath(), receipt.contents().format(), null)) {
        found.add(part.getPath());
      }
    }
    return found;
  }

  /** Each file changes in one step, so it can be repeated. */
  public void removeFrom(Receipt receipt) throws IOException {
    int format = receipt.contents().format();
    for (Path part : filesOf(receipt)) {
      try (DraftFile draft = new DraftFile(fs, part)) {
        try (SequenceFile.Writer out =
            SequenceFile.createWriter(
                fs.getConf(),
                SequenceFile.Writer.file(draft.path()),
                SequenceFile.Writer.keyClass(BytesWritable.class),
                SequenceFile.Writer.valueClass(BytesWritable.class),
                SequenceFile.Writer.compression(
                    SequenceFile.CompressionType.BLOCK,
                    ReflectionUtils.newInstance(SnappyCodec.class, fs.getConf())))) {
          copy(part, format, out);
        }
        draft.publish();
      }
    }
    receipt.dropNotes(note -> goes(note.serial(), note.epochSecond()));
  }

  /** Returns whether any value goes. */
  private boolean copy(Path part, int format, SequenceFile.@Nullable Writer out)
      throws IOException {
    boolean any = false;
    BytesWritable key = new BytesWritable();
    BytesWritable packed = new BytesWritable();
    try (SequenceFile.Reader meters =
        new SequenceFile.Reader(fs.getConf(), SequenceFile.Reader.file(part))) {
      while (meters.next(key)) {
        String serial = DigestMapper.serialOf(key);
        if (times.containsKey(serial)) {
          meters.getCurrentValue(packed);
          Unpacker in = new Unpacker(packed);
          Packer rest = new Packer();
          Edition.unpack(in).pack(rest);
          int head = rest.size();
          for (Series values : ReceiptFormat.values(format, in)) {
            Series kept = values.select(at -> !goes(serial, values.time(at)));
            any |= kept.size() < values.size();
            if (kept.size() > 0) {
              ReceiptFormat.pack(format, kept, rest);
            }
          }
          if (out != null && rest.size() > head) {
            out.append(key, rest.asWritable());
          }
        } else if (out != null) {
          meters.getCurrentValue(packed);
          out.append(key, packed);
        }
      }
    }
    return any;
  }
}
