package io.meterflow.daiad.layout;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.Decimals;
import io.meterflow.runtime.BadInputException;
import io.meterflow.tables.Cells;
import io.meterflow.tables.TableSettings;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalLong;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Readings as cells. The platform's fields are d (difference), s (serial) and v (register). One
 * more, x, holds the register where v cannot, or NaN to say that a v of 0 is no register. A reading
 * that is set aside has neither d nor v, since the platform takes any v for the meter's state.
 */
public final class ReadingCells {
  static final byte DIFFERENCE = 'd';
  static final byte SERIAL = 's';
  static final byte REGISTER = 'v';
  static final byte EXACT_REGISTER = 'x';

  /**
   * A reading with the timestamp of its newest cell.
   *
   * @param halfShown whether the platform finds a v with no d
   */
  public record Stored(Reading reading, long written, boolean halfShown) {
    /** Whether the cells can stay as they are for that reading. */
    public boolean holds(Reading wanted) {
      return reading.equals(wanted) && !halfShown;
    }
  }

  private final ReadingKeys keys;
  private final byte[] family;
  private final int offsetBytes;
  private final boolean hasRegisterField;

  public ReadingCells(TableSettings tables) {
    keys = new ReadingKeys(tables.dataset());
    family = tables.familyBytes();
    hasRegisterField = tables.dataset() == Dataset.READINGS;
    offsetBytes = hasRegisterField ? Short.BYTES : Integer.BYTES;
  }

  public ReadingKeys keys() {
    return keys;
  }

  /** The one-letter field of a cell, or 0 for any other cell. */
  byte fieldOf(Cell cell) {
    int length = cell.getQualifierLength();
    if (length == offsetBytes + 2) {
      return cell.getQualifierArray()[cell.getQualifierOffset() + length - 1];
    }
    boolean otherDataset =
        length == Short.BYTES + Integer.BYTES - offsetBytes + 2
            && cell.getQualifierArray()[cell.getQualifierOffset() + length - 2] == 1;
    if (otherDataset) {
      throw new BadInputException(
          "The table does not hold "
              + keys.dataset().label()
              + ", but the other kind. Check the job's name or --tables, and"
              + " daiad.hbase.table.input.");
    }
    return 0;
  }

  /** The second of a cell that has a field. */
  long secondOf(long bucket, Cell cell) {
    byte[] bytes = cell.getQualifierArray();
    int at = cell.getQualifierOffset();
    return keys.secondAt(
        bucket, hasRegisterField ? Bytes.toShort(bytes, at) : Bytes.toInt(bytes, at));
  }

  /** The second of a cell in the table by meter, if it has a field. */
  public OptionalLong secondByMeter(Cell cell) {
    return fieldOf(cell) == 0
        ? OptionalLong.empty()
        : OptionalLong.of(secondOf(ReadingKeys.bucketByMeter(cell), cell));
  }

  /** A cell's float32, or NaN if it holds no finite one. */
  static float floatOf(Cell cell) {
    float value =
        cell.getValueLength() == Float.BYTES
            ? Bytes.toFloat(cell.getValueArray(), cell.getValueOffset())
            : Float.NaN;
    return Float.isFinite(value) ? value + 0f : Float.NaN;
  }

  /** The register that two fields stand for. */
  double register(float rounded, @Nullable Cell exactCell) {
    if (exactCell == null || exactCell.getValueLength() != Double.BYTES) {
      return Decimals.ofFloat(rounded);
    }
    double exact = Bytes.toDouble(exactCell.getValueArray(), exactCell.getValueOffset());
    // The platform may have rewritten the reading, and does not know this field.
    return Float.isNaN(rounded) || asField(exact) == rounded ? exact : Decimals.ofFloat(rounded);
  }

  private static float asField(double register) {
    return Double.isNaN(register) ? 0 : (float) register;
  }

  /**
   * Adds a reading's cells to those of its row, in the order of their qualifiers. Those of an
   * absent reading are deletions.
   *
   * @param replaces whether the row has this reading already, so that fields may have to go
   */
  public void encode(
      byte[] row,
      byte[] serial,
      Reading reading,
      boolean replaces,
      long timestamp,
      List<Cell> cells) {
    double register = reading.register();
    boolean setAside = Float.isNaN(reading.difference());
    boolean shown = hasRegisterField && !setAside;
    boolean needsExact =
        shown ? Decimals.ofFloat(asField(register)) != register : !Double.isNaN(register);
    byte[] qualifier = qualifier(reading.time());
    if (reading.isAbsent()) {
      for (byte field : new byte[] {DIFFERENCE, SERIAL, REGISTER, EXACT_REGISTER}) {
        cells.add(cell(row, qualifier, field, timestamp, null));
      }
      return;
    }
    if (!setAside) {
      cells.add(cell(row, qualifier, DIFFERENCE, timestamp, Bytes.toBytes(reading.difference())));
    } else if (replaces) {
      cells.add(cell(row, qualifier, DIFFERENCE, timestamp, null));
    }
    cells.add(cell(row, qualifier, SERIAL, timestamp, serial));
    if (shown) {
      cells.add(cell(row, qualifier, REGISTER, timestamp, Bytes.toBytes(asField(register))));
    } else if (hasRegisterField && replaces) {
      cells.add(cell(row, qualifier, REGISTER, timestamp, null));
    }
    if (needsExact || replaces) {
      cells.add(
          cell(
              row,
              qualifier,
              EXACT_REGISTER,
              timestamp,
              needsExact ? Bytes.toBytes(register) : null));
    }
  }

  private byte[] qualifier(long second) {
    ByteBuffer qualifier = ByteBuffer.allocate(offsetBytes + 2);
    int offset = keys.offsetOf(second);
    return (hasRegisterField ? qualifier.putShort((short) offset) : qualifier.putInt(offset))
        .put((byte) 1)
        .array();
  }

  /** With no value, the cell deletes its field. */
  private Cell cell(
      byte[] row, byte[] qualifier, byte field, long timestamp, byte @Nullable [] value) {
    qualifier[qualifier.length - 1] = field;
    return value == null
        ? Cells.deletion(row, family, qualifier, timestamp)
        : Cells.put(row, family, qualifier, timestamp, value);
  }
}
