package io.meterflow.readings.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.meters.Dataset;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.job.Listing;
import io.meterflow.runtime.output.CsvRows;
import io.meterflow.runtime.output.OutputFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** The rows of set-aside.csv, on their way from the tasks to the file. */
public final class RegisterNotes implements Closeable {
  private static final Listing LISTING = new Listing("registers");
  private static final List<String> COLUMNS = List.of("serial", "time", "register", "reason");

  private final Listing.Writer out;

  public RegisterNotes(TaskAttemptContext task) {
    out = LISTING.writer(task);
  }

  public void add(Dataset dataset, RegisterNote note) {
    byte[] name = note.serial().getBytes(UTF_8);
    byte[] key =
        ByteBuffer.allocate(name.length + 2 + Long.BYTES)
            .put((byte) dataset.ordinal())
            .put(name)
            .put((byte) 0)
            .putLong(note.epochSecond() - Long.MIN_VALUE)
            .array();
    out.add(key, note.pack(new Packer()));
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  /** The notes of a job's tasks. */
  public static List<RegisterNote> read(Configuration conf, Path jobOutput) throws IOException {
    List<RegisterNote> notes = new ArrayList<>();
    LISTING.read(conf, jobOutput, entry -> notes.add(RegisterNote.unpack(entry)));
    return notes;
  }

  /** Writes set-aside.csv from the notes of a job's tasks. */
  static void write(Configuration conf, Path jobOutput, ZoneId zone, OutputFolder folder)
      throws IOException {
    try (CsvRows rows = create(folder)) {
      LISTING.read(
          conf,
          jobOutput,
          entry -> {
            write(RegisterNote.unpack(entry), zone, rows);
            return true;
          });
    }
  }

  /** Writes set-aside.csv from notes that are in order. */
  public static void write(Collection<RegisterNote> notes, ZoneId zone, OutputFolder folder)
      throws IOException {
    try (CsvRows rows = create(folder)) {
      for (RegisterNote note : notes) {
        write(note, zone, rows);
      }
    }
  }

  private static CsvRows create(OutputFolder folder) throws IOException {
    return new CsvRows(folder.create("set-aside.csv")).header(COLUMNS);
  }

  private static void write(RegisterNote note, ZoneId zone, CsvRows rows) throws IOException {
    String time =
        DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
            Instant.ofEpochSecond(note.epochSecond()).atZone(zone));
    rows.text(note.serial(), time).number(note.register()).text(note.reason()).endRow();
  }
}
