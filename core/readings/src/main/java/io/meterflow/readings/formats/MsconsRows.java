package io.meterflow.readings.formats;

import io.meterflow.readings.text.CellType;
import io.meterflow.readings.value.Amounts;
import io.meterflow.readings.value.DecimalMark;
import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A row for each QTY segment. It belongs to the LOC and PIA above it, and the DTMs below it. */
final class MsconsRows extends ReadingRows {
  private static final String METERING_POINT = "172";
  private static final String CANCELLATION = "1";
  private static final String PREVIOUS_MESSAGE = "ACW";

  private final Segments segments;
  private final Set<Reading.Stream> repeats;

  /** Whether the current segment ended a quantity, and has yet to be taken itself. */
  private boolean waiting;

  private boolean inInterchange;
  private boolean inMessage;
  private String serial = "";
  private String code = "";
  private MsconsTimes message = new MsconsTimes();
  private MsconsTimes location = message;
  private long slot;

  /** What the stream was last worked out from, besides the serial and the code. */
  private @Nullable String lastUnit;

  private boolean lastHadPeriod;
  private Reading.@Nullable Stream stream;

  MsconsRows(Source source, Set<Reading.Stream> repeats, Configuration conf) {
    super(source);
    this.repeats = repeats;
    segments = new Segments(source.content(), conf);
  }

  @Override
  boolean read() {
    while (waiting || segments.next()) {
      waiting = false;
      if (segments.tag().equals("QTY")) {
        long number = segments.number();
        String fault = quantity();
        return fault == null || damaged("segment " + number + ": " + fault);
      }
      String fault = take();
      if (fault != null) {
        return damaged("segment " + segments.number() + ": " + fault);
      }
    }
    if (inMessage || inInterchange) {
      throw Refusals.cutShort(source.name(), inMessage ? "a UNT segment" : "a UNZ segment");
    }
    return false;
  }

  /** Takes any segment but a quantity, and returns its fault if it has one. */
  private @Nullable String take() {
    lastUnit = null;
    switch (segments.tag()) {
      case "UNB" -> inInterchange = true;
      case "UNZ" -> inInterchange = false;
      case "UNH" -> startMessage();
      case "UNT" -> inMessage = false;
      case "BGM" -> {
        if (segments.get(3, 0).equals(CANCELLATION)) {
          throw cancellation();
        }
      }
      case "NAD" -> serial = "";
      case "LOC" -> {
        String id = segments.get(2, 0).isEmpty() ? segments.get(2, 3) : segments.get(2, 0);
        if (segments.get(1, 0).equals(METERING_POINT)) {
          serial = id;
        } else if (slot > 0) {
          serial = "";
        }
        location = new MsconsTimes();
        startLine();
      }
      case "LIN" -> startLine();
      case "PIA" -> {
        if (segments.get(1, 0).equals("5")) {
          // Some senders do not release the colon in the code.
          boolean cut = segments.get(2, 0).matches("\\d+-\\d+");
          code = cut ? segments.get(2, 0) + ":" + segments.get(2, 1) : segments.get(2, 0);
        }
      }
      case "DTM" -> location.take(segments);
      case "UNG",
          "UNE",
          "UNS",
          "RFF",
          "CTA",
          "COM",
          "CUX",
          "CCI",
          "CNT",
          "IMD",
          "PRI",
          "MOA",
          "MEA",
          "STS",
          "FTX",
          "" -> {}
      default -> {
        return "MSCONS has no segment " + BadInputException.quote(segments.tag());
      }
    }
    return null;
  }

  /** The cancelled values may be in another file or in the store, where a reader cannot reach. */
  private BadInputException cancellation() {
    String own = BadInputException.quote(segments.get(2, 0));
    String cancelled = "an earlier one";
    while (segments.next() && !segments.tag().equals("UNT")) {
      if (segments.tag().equals("RFF") && segments.get(1, 0).equals(PREVIOUS_MESSAGE)) {
        cancelled = "the message " + BadInputException.quote(segments.get(1, 1));
      }
    }
    return Refusals.of(
        source.name(),
        "its message "
            + own
            + " cancels "
            + cancelled
            + ", whose values would still count. Take both messages out of the input. If the"
            + " cancelled values are stored already, stage their day again without them, or ingest"
            + " the values that replace them.");
  }

  private void startMessage() {
    if (inMessage) {
      throw Refusals.cutShort(
          source.name() + " above segment " + segments.number(), "a UNT segment");
    }
    if (!segments.get(2, 0).equals("MSCONS")) {
      throw Refusals.of(
          source.name(),
          "it has an EDIFACT message of type "
              + BadInputException.quote(segments.get(2, 0))
              + ", and only MSCONS holds readings. Check the delivery.");
    }
    inMessage = true;
    serial = "";
    message = new MsconsTimes();
    location = message;
    startLine();
  }

  private void startLine() {
    code = "";
    slot = 0;
  }

  private @Nullable String quantity() {
    String qualifier = segments.get(1, 0);
    String value = segments.get(1, 1);
    String unit = segments.get(1, 2);
    MsconsTimes own = new MsconsTimes();
    while ((waiting = segments.next())
        && (segments.tag().equals("DTM") || segments.tag().equals("STS"))) {
      if (segments.tag().equals("DTM")) {
        own.take(segments);
      }
    }
    slot++;
    if (!inMessage || serial.isEmpty()) {
      return "the quantity has no metering point (LOC+172)";
    }
    Reading.Quality quality = quality(qualifier);
    reading.amount = Amounts.parse(value.replace(',', '.'), DecimalMark.POINT);
    if (quality == null) {
      return "the kind of quantity " + BadInputException.quote(qualifier) + " is not known";
    } else if (reading.amount == Amounts.INVALID
        || (value.isEmpty() && quality != Reading.Quality.INVALID)) {
      return "the quantity " + BadInputException.quote(value) + " is not a number";
    }
    reading.quality = quality;
    MsconsTimes.Time made = location.made == null ? message.made : location.made;
    reading.updated =
        made != null && made.type() == CellType.INSTANT ? made.seconds() : Reading.NO_TIME;
    return place(own, unit);
  }

  private static Reading.@Nullable Quality quality(String qualifier) {
    return switch (qualifier) {
      case "220", "46", "79", "136" -> Reading.Quality.ACTUAL;
      case "67" -> Reading.Quality.SUBSTITUTED;
      case "201", "187", "99", "Z18" -> Reading.Quality.ESTIMATED;
      case "20" -> Reading.Quality.INVALID;
      default -> null;
    };
  }

  /** Gives the reading its stream and its times. */
  private @Nullable String place(MsconsTimes own, String unit) {
    boolean timed =
        own.start != null || own.end != null || own.read != null || own.unreadable != null;
    MsconsTimes times = timed ? own : location;
    if (times.unreadable != null) {
      return "the time " + BadInputException.quote(times.unreadable) + " is unreadable";
    }
    MsconsTimes.Time start = times.start;
    MsconsTimes.Time end = times.end;
    long step = own.step > 0 ? own.step : location.step;
    if (start != null && step > 0 && (!timed || end == null)) {
      CellType type = start.type() == CellType.DATE ? CellType.WALL_TIME : start.type();
      start = new MsconsTimes.Time(start.seconds() + (timed ? 0 : (slot - 1) * step), type);
      end = new MsconsTimes.Time(start.seconds() + step, type);
    } else if (!timed && slot > 1) {
      return "the quantity has no time";
    }
    Reading.Stream known = stream(unit, start != null && end != null);
    if (known == null) {
      return "the code "
          + BadInputException.quote(code)
          + " with the unit "
          + BadInputException.quote(unit)
          + " does not tell what is measured";
    }
    if (known.isRegister() || (end == null && known.rank() == Reading.Stream.LEFT_OUT)) {
      start = times.read != null ? times.read : end != null ? end : start;
      end = start;
    }
    if (start == null || end == null) {
      return "the quantity has no time";
    } else if (!known.isRegister()
        && start.type() == CellType.INSTANT
        && end.seconds() < start.seconds()) {
      return "the period ends before it starts";
    }
    reading.stream = known;
    reading.start = start.seconds();
    reading.startType = start.type();
    reading.end = end.seconds();
    reading.endType = end.type();
    return null;
  }

  private Reading.@Nullable Stream stream(String unit, boolean hasPeriod) {
    if (!unit.equals(lastUnit) || hasPeriod != lastHadPeriod) {
      lastUnit = unit;
      lastHadPeriod = hasPeriod;
      Reading.Stream found = Obis.stream(serial, code, unit, hasPeriod);
      stream = found != null && repeats.contains(found) ? found.leftOut() : found;
    }
    return stream;
  }

  @Override
  public long charsRead() {
    return segments.charsRead();
  }

  @Override
  public void close() throws IOException {
    segments.close();
  }
}
