package io.meterflow.ingest;

import io.meterflow.engine.Packing;
import io.meterflow.engine.SeriesCodec;
import io.meterflow.meters.Decimals;
import io.meterflow.meters.Scale;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.TimeSet;
import io.meterflow.meters.Units;
import io.meterflow.readings.mapreduce.RegisterNote;
import io.meterflow.readings.mapreduce.RegisterNotes;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.DraftFile;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Renames;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.OutputKind;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;

/**
 * A delivery as it was read: checked, packed by meter, and no longer in need of its files. The
 * folder's name holds the edition, the files' fingerprint and whether the tables may lack it.
 */
public final class Receipt {
  /** The fingerprint of forecasts that Meterflow made, and that have no delivered files. */
  public static final String MADE = "0";

  static final String PARTS = "meters";
  static final String REJECTED = "rejected";
  private static final String SET_ASIDE = "set-aside";

  static final int FORMAT = 2;

  /**
   * It has values that are scaled already, with float32 differences, and its times as quarter
   * hours.
   */
  private static final int FIRST_FORMAT = 1;

  private static final int QUARTER_SECONDS = 900;

  /** The rows of set-aside.csv, in a form that later ones can be merged with. */
  private static final String NOTES = "notes";

  private static final String CONTENTS = "contents";
  private static final String PENDING = ".pending";
  private static final Pattern NAME =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)_(\\d{1,18})_(\\p{XDigit}+)(\\.pending)?");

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

  private final FileSystem fs;
  private final Path parent;
  private final Edition edition;
  private final String fingerprint;
  private final boolean pending;

  Receipt(FileSystem fs, Path parent, Edition edition, String fingerprint, boolean pending) {
    this.fs = fs;
    this.parent = parent;
    this.edition = edition;
    this.fingerprint = fingerprint;
    this.pending = pending;
  }

  static Optional<Receipt> at(FileSystem fs, Path folder) {
    Matcher name = NAME.matcher(folder.getName());
    return name.matches()
        ? Optional.of(
            new Receipt(
                fs,
                folder.getParent(),
                new Edition(LocalDate.parse(name.group(1)), Long.parseLong(name.group(2))),
                name.group(3),
                name.group(4) != null))
        : Optional.empty();
  }

  Path folder() {
    return new Path(
        parent,
        edition.day() + "_" + edition.seenAt() + "_" + fingerprint + (pending ? PENDING : ""));
  }

  Edition edition() {
    return edition;
  }

  public LocalDate day() {
    return edition.day();
  }

  /** The file system's time when its run started, in milliseconds. */
  public long seenAt() {
    return edition.seenAt();
  }

  public String fingerprint() {
    return fingerprint;
  }

  public boolean isMade() {
    return fingerprint.equals(MADE);
  }

  public boolean isPending() {
    return pending;
  }

  public long readings() throws IOException {
    return contents().readings();
  }

  /** When its values lie. */
  public TimeSet times() throws IOException {
    return contents().times();
  }

  /** The folders with rejected.csv and set-aside.csv, as ingest's --report writes them. */
  public List<Path> reports() throws IOException {
    return Stream.of(
            fs.listStatus(folder(), path -> Set.of(REJECTED, SET_ASIDE).contains(path.getName())))
        .map(FileStatus::getPath)
        .toList();
  }

  /** Makes the next ingest compare these readings with the tables again, or not. */
  public void setPending(boolean wanted) throws IOException {
    if (wanted != pending) {
      Renames.move(fs, folder(), new Receipt(fs, parent, edition, fingerprint, wanted).folder());
    }
  }

  /** Those of some notes for whose meter and time this delivery has a reading. */
  List<RegisterNote> holding(Collection<RegisterNote> notes) throws IOException {
    List<RegisterNote> held = new ArrayList<>();
    if (notes.isEmpty()) {
      return held;
    }
    Contents contents = contents();
    Map<String, List<RegisterNote>> byMeter =
        notes.stream()
            .filter(note -> contents.times.covers(note.epochSecond()))
            .collect(Collectors.groupingBy(RegisterNote::serial));
    if (byMeter.isEmpty()) {
      return held;
    }
    BytesWritable key = new BytesWritable();
    BytesWritable packed = new BytesWritable();
    for (FileStatus part : fs.listStatus(new Path(folder(), PARTS), InputPaths::isVisible)) {
      try (SequenceFile.Reader meters =
          new SequenceFile.Reader(fs.getConf(), SequenceFile.Reader.file(part.getPath()))) {
        while (meters.next(key)) {
          List<RegisterNote> ofMeter = byMeter.get(DigestMapper.serialOf(key));
          if (ofMeter != null) {
            meters.getCurrentValue(packed);
            Unpacker in = new Unpacker(packed);
            Edition.unpack(in);
            List<Series> channels = values(contents.format, in);
            ofMeter.stream()
                .filter(
                    note ->
                        channels.stream()
                            .anyMatch(values -> values.indexOf(note.epochSecond()) >= 0))
                .forEach(held::add);
          }
        }
      }
    }
    return held;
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

  /** Takes some out of the notes from which its set-aside.csv is written. */
  void dropNotes(Predicate<RegisterNote> unwanted) throws IOException {
    Path file = new Path(new Path(folder(), SET_ASIDE), NOTES);
    if (fs.exists(file)) {
      try (InputStream in = fs.open(file);
          DraftFile draft = new DraftFile(fs, file)) {
        List<RegisterNote> kept =
            new Unpacker(in.readAllBytes())
                .list(RegisterNote::unpack).stream().filter(unwanted.negate()).toList();
        try (OutputStream out = draft.create()) {
          out.write(new Packer().list(kept, RegisterNote::pack).toByteArray());
        }
        draft.publish();
      }
    }
  }

  /**
   * Adds to its set-aside.csv. A pending receipt's starts empty, since all of its readings have
   * been judged again.
   */
  void listSetAside(List<RegisterNote> notes, ZoneId zone, Configuration conf) throws IOException {
    Path report = new Path(folder(), SET_ASIDE);
    // Of two notes on one reading, the set keeps the first.
    SortedSet<RegisterNote> all = new TreeSet<>(RegisterNote.ORDER);
    all.addAll(notes);
    if (!pending && fs.exists(report)) {
      try (InputStream in = fs.open(new Path(report, NOTES))) {
        all.addAll(new Unpacker(in.readAllBytes()).list(RegisterNote::unpack));
      }
    }
    all.removeIf(note -> note.reason().isEmpty());
    if (all.isEmpty()) {
      fs.delete(report, true);
      return;
    }
    try (OutputFolder draft = OutputFolder.open(OutputKind.INGEST_REPORT, report, conf)) {
      RegisterNotes.write(all, zone, draft);
      try (OutputStream out = draft.create(NOTES)) {
        out.write(new Packer().list(all, RegisterNote::pack).toByteArray());
      }
      draft.publish();
    }
  }

  Contents contents() throws IOException {
    try (InputStream file = fs.open(new Path(folder(), CONTENTS))) {
      Unpacker in = new Unpacker(file.readAllBytes());
      int format = in.smallCount();
      if (format > FORMAT) {
        throw new BadInputException(
            folder()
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
}
