package io.meterflow.daiad.layout;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Result;
import org.jspecify.annotations.Nullable;

/** Puts readings together from their cells, which come in a table's order. */
final class ReadingDecoder {
  private final ReadingCells layout;
  private List<ReadingCells.Stored> readings = new ArrayList<>();
  private long second;
  private float difference = Float.NaN;
  private float register = Float.NaN;
  private @Nullable Cell exact;
  private boolean hasSerial;
  private long written;

  ReadingDecoder(ReadingCells layout) {
    this.layout = layout;
  }

  void add(long bucket, Result row) {
    for (Cell cell : row.rawCells()) {
      add(bucket, cell);
    }
  }

  private void add(long bucket, Cell cell) {
    byte field = layout.fieldOf(cell);
    if (field == 0) {
      return;
    }
    if (layout.secondOf(bucket, cell) != second) {
      finishReading();
      second = layout.secondOf(bucket, cell);
    }
    written = Math.max(written, cell.getTimestamp());
    switch (field) {
      case ReadingCells.DIFFERENCE -> difference = ReadingCells.floatOf(cell);
      case ReadingCells.REGISTER -> register = ReadingCells.floatOf(cell);
      case ReadingCells.SERIAL -> hasSerial = true;
      case ReadingCells.EXACT_REGISTER -> exact = cell;
      default -> {}
    }
  }

  /** The readings since the last call, the newest first. */
  List<ReadingCells.Stored> take() {
    finishReading();
    List<ReadingCells.Stored> taken = readings;
    readings = new ArrayList<>();
    return taken;
  }

  private void finishReading() {
    // Whoever deletes the platform's fields of a reading may leave x behind.
    Reading reading =
        new Reading(second, layout.register(register, hasSerial ? exact : null), difference);
    if (!reading.isAbsent()) {
      boolean halfShown = Float.isNaN(difference) && !Float.isNaN(register);
      readings.add(new ReadingCells.Stored(reading, written, halfShown));
    }
    hasSerial = false;
    difference = Float.NaN;
    register = Float.NaN;
    exact = null;
    written = 0;
  }
}
