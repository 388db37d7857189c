package io.meterflow.ingest;

import io.meterflow.engine.Packing;
import io.meterflow.engine.SeriesCodec;
import io.meterflow.meters.Decimals;
import io.meterflow.meters.Scale;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.TimeSet;
import io.meterflow.meters.Units;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The bytes of a receipt, in each format that was released. */
final class ReceiptFormat {
  static final int FORMAT = 2;

  /**
   * It has values that are scaled already, with float32 differences, and its times as quarter
   * hours.
   */
  private static final int FIRST_FORMAT = 1;

  private static final int QUARTER_SECONDS = 900;

  private static final String CONTENTS = "contents";

  private ReceiptFormat() {}

  /** How many readings there are, and when. */
  record Contents(int format, long readings, TimeSet times, Units units) {
    void write(FileSystem fs, Path receipt) throws IOException {
      try (OutputStream out = fs.create(new Path(receipt, CONTENTS))) {
        out.write(
            Packing.pack(units, Packing.pack(times, new Packer().count(format).count(readings)))
                .toByteArray());
      }
    }
  }

  static Contents contentsOf(FileSystem fs, Path receipt) throws IOException {
    try (InputStream file = fs.open(new Path(receipt, CONTENTS))) {
      Unpacker in = new Unpacker(file.readAllBytes());
      int format = in.smallCount();
      if (format > FORMAT) {
        throw new BadInputException(
            receipt
                + " has format "
                + format
                + ", and this Meterflow knows format "
                + FORMAT
                + ". Use the version that wrote it.");
      }
      long readings = in.count();
      if (format != FIRST_FORMAT) {
        return new Contents(format, readings, Packing.times(in), Packing.units(in));
      }
      TimeSet times = new TimeSet();
      in.list(Unpacker::signed)
          .forEach(
              quarter ->
                  times.add(new Span(quarter * QUARTER_SECONDS, (quarter + 1) * QUARTER_SECONDS)));
      return new Contents(format, readings, times, Units.UNSTATED);
    }
  }

  /** Unpacks one meter's channels, which follow the edition. */
  static List<Series> values(int format, Unpacker in) {
    if (format != FIRST_FORMAT) {
      List<Series> channels = new ArrayList<>(1);
      while (in.hasMore()) {
        channels.add(SeriesCodec.unpack(in.bytes()));
      }
      return channels;
    }
    Scale scale = new Scale("", 1, in.real());
    Series series = new Series();
    long time = 0;
    for (int size = in.smallCount(), at = 0; at < size; at++) {
      time += in.signed();
      long millis = in.count();
      long length = in.count();
      series.add(time, in.real(), Decimals.ofFloat(Float.intBitsToFloat((int) in.count())));
      series.set(Series.Attribute.MILLIS, at, millis);
      series.set(Series.Attribute.LENGTH, at, length);
    }
    series.setScale(0, series.size(), scale);
    return List.of(series);
  }

  /** Packs one channel as {@link #values} unpacks it. */
  static void pack(int format, Series values, Packer out) {
    if (format != FIRST_FORMAT) {
      out.bytes(SeriesCodec.pack(values));
      return;
    }
    out.real(values.scale(0).capacity()).count(values.size());
    for (int at = 0; at < values.size(); at++) {
      out.signed(values.time(at) - (at == 0 ? 0 : values.time(at - 1)))
          .count(values.get(Series.Attribute.MILLIS, at))
          .count(values.get(Series.Attribute.LENGTH, at))
          .real(values.register(at))
          .count(Integer.toUnsignedLong(Float.floatToIntBits((float) values.difference(at))));
    }
  }
}
