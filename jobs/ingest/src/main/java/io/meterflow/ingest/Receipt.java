package io.meterflow.ingest;

import io.meterflow.meters.Series;
import io.meterflow.meters.TimeSet;
import io.meterflow.readings.mapreduce.RegisterNote;
import io.meterflow.readings.mapreduce.RegisterNotes;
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

  /** The rows of set-aside.csv, in a form that later ones can be merged with. */
  private static final String NOTES = "notes";

  private static final String PENDING = ".pending";
  private static final Pattern NAME =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)_(\\d{1,18})_(\\p{XDigit}+)(\\.pending)?");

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
    ReceiptFormat.Contents contents = contents();
    Map<String, List<RegisterNote>> byMeter =
        notes.stream()
            .filter(note -> contents.times().covers(note.epochSecond()))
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
            List<Series> channels = ReceiptFormat.values(contents.format(), in);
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

  /** Takes some out of the notes from which its set-aside.csv is written. */
  void dropNotes(Predicate<RegisterNote> unwanted) throws IOException {
    Path file = new Path(new Path(folder(), SET_ASIDE), NOTES);
    if (fs.exists(file)) {
      List<RegisterNote> kept = notesIn(file).stream().filter(unwanted.negate()).toList();
      DraftFile.write(fs, file, new Packer().list(kept, RegisterNote::pack).toByteArray());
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
      all.addAll(notesIn(new Path(report, NOTES)));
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

  private List<RegisterNote> notesIn(Path file) throws IOException {
    try (InputStream in = fs.open(file)) {
      return new Unpacker(in.readAllBytes()).list(RegisterNote::unpack);
    }
  }

  ReceiptFormat.Contents contents() throws IOException {
    return ReceiptFormat.contentsOf(fs, folder());
  }
}
