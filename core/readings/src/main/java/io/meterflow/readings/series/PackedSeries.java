package io.meterflow.readings.series;

import io.meterflow.readings.layout.Readings;
import io.meterflow.readings.value.Amounts;
import io.meterflow.readings.value.Editions;
import io.meterflow.readings.value.WallTime;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.util.function.IntFunction;

/**
 * The form in which a meter's readings cross the shuffle: each as its change from the one before,
 * about ten bytes.
 */
final class PackedSeries {
  /** The longs that packing remembers of a series' previous reading. They start as 0. */
  static final int STATE_LONGS = 4;

  private static final int TIME = 0;
  private static final int LINE = 1;
  private static final int REGISTER = 2;
  private static final int PIECE = 3;

  private static final int HAS_REGISTER = 1;
  private static final int HAS_DIFFERENCE = 2;
  private static final int NEW_PIECE = 4;
  private static final int HAS_MICROS = 8;
  private static final int WALL_TIME_SHIFT = 4;
  private static final int FLAG_BITS = 6;
  private static final WallTime[] WALL_TIMES = WallTime.values();

  private PackedSeries() {}

  /** Packs a reading. Each piece of a task has a number of its own, from 1. */
  static void pack(
      Readings reading, PieceId piece, int pieceNumber, long[] state, int at, Packer out) {
    boolean hasRegister = reading.register() != Amounts.ABSENT;
    boolean hasDifference = reading.difference() != Amounts.ABSENT;
    // A line with an edition of its own starts its piece anew, and names the edition there.
    long source =
        reading.edition() == Editions.NONE
            ? pieceNumber
            : (reading.line() << Integer.SIZE) | pieceNumber;
    boolean newPiece = source != state[at + PIECE];
    out.signed(
        ((reading.epochSecond() - state[at + TIME]) << FLAG_BITS)
            | (reading.wallTime().ordinal() << WALL_TIME_SHIFT)
            | (reading.micros() != 0 ? HAS_MICROS : 0)
            | (newPiece ? NEW_PIECE : 0)
            | (hasDifference ? HAS_DIFFERENCE : 0)
            | (hasRegister ? HAS_REGISTER : 0));
    state[at + TIME] = reading.epochSecond();
    if (newPiece) {
      out.count(piece.file()).count(piece.start()).count(reading.edition());
      state[at + PIECE] = source;
      state[at + LINE] = 0;
    }
    out.count(reading.line() - state[at + LINE]);
    state[at + LINE] = reading.line();
    if (hasRegister) {
      out.signed(reading.register() - state[at + REGISTER]);
      state[at + REGISTER] = reading.register();
    }
    if (hasDifference) {
      out.signed(reading.difference());
    }
    if (reading.micros() != 0) {
      out.count(reading.micros());
    }
  }

  static long firstTime(byte[] packed) {
    return new Unpacker(packed).signed() >> FLAG_BITS;
  }

  /**
   * Adds each reading to the lines that its file belongs to. Returns false if those get too many.
   */
  static boolean unpack(byte[] packed, IntFunction<MeterLines> linesOfFile, long mostLines) {
    Unpacker in = new Unpacker(packed);
    MeterLines lines = null;
    long time = 0;
    long line = 0;
    long register = 0;
    while (in.hasMore()) {
      long head = in.signed();
      time += head >> FLAG_BITS;
      if (lines == null || (head & NEW_PIECE) != 0) {
        PieceId piece = new PieceId(in.smallCount(), in.count());
        lines = linesOfFile.apply(piece.file());
        lines.enter(piece, in.count());
        line = 0;
      }
      if (lines.size() >= mostLines) {
        return false;
      }
      line += in.count();
      boolean hasRegister = (head & HAS_REGISTER) != 0;
      register += hasRegister ? in.signed() : 0;
      lines.add(
          time,
          WALL_TIMES[(int) (head >> WALL_TIME_SHIFT) & 3],
          line,
          hasRegister ? Amounts.toDouble(register) : Double.NaN,
          (head & HAS_DIFFERENCE) != 0 ? Amounts.toDouble(in.signed()) : Double.NaN);
      if ((head & HAS_MICROS) != 0) {
        lines.setLastMicros(in.smallCount());
      }
    }
    return true;
  }
}
