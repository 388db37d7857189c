package io.meterflow.readings.series;

import io.meterflow.readings.layout.Readings;
import io.meterflow.readings.value.Amounts;
import io.meterflow.readings.value.WallTime;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One meter's readings in the order in which a task met them, at about ten bytes each. */
public final class PackedSeries extends Packer {
  private static final int HAS_REGISTER = 1;
  private static final int HAS_DIFFERENCE = 2;
  private static final int NEW_PIECE = 4;
  private static final int WALL_TIME_SHIFT = 3;
  private static final int FLAG_BITS = 5;
  private static final WallTime[] WALL_TIMES = WallTime.values();

  final char[] serial;

  /** The series of the line that came after this one's last. */
  @Nullable PackedSeries successor;

  private @Nullable Piece piece;
  private long time;
  private long line;
  private long register;

  PackedSeries(String serial) {
    super(48);
    this.serial = serial.toCharArray();
  }

  public String serial() {
    return new String(serial);
  }

  @SuppressWarnings("ReferenceEquality") // A task makes one object for each piece.
  void add(Readings reading, Piece source) {
    boolean hasRegister = reading.register() != Amounts.ABSENT;
    boolean hasDifference = reading.difference() != Amounts.ABSENT;
    boolean newPiece = source != piece;
    signed(
        ((reading.epochSecond() - time) << FLAG_BITS)
            | (reading.wallTime().ordinal() << WALL_TIME_SHIFT)
            | (newPiece ? NEW_PIECE : 0)
            | (hasDifference ? HAS_DIFFERENCE : 0)
            | (hasRegister ? HAS_REGISTER : 0));
    time = reading.epochSecond();
    if (newPiece) {
      count(source.file()).count(source.start());
      piece = source;
      line = 0;
    }
    count(reading.line() - line);
    line = reading.line();
    if (hasRegister) {
      signed(reading.register() - register);
      register = reading.register();
    }
    if (hasDifference) {
      signed(reading.difference());
    }
  }

  static long firstTime(byte[] packed) {
    return new Unpacker(packed).signed() >> FLAG_BITS;
  }

  /** Adds each reading to the lines that its file belongs to. */
  static void unpack(byte[] packed, IntFunction<MeterLines> linesOfFile) {
    Unpacker in = new Unpacker(packed);
    MeterLines lines = null;
    long time = 0;
    long line = 0;
    long register = 0;
    while (in.hasMore()) {
      long head = in.signed();
      time += head >> FLAG_BITS;
      if (lines == null || (head & NEW_PIECE) != 0) {
        Piece piece = new Piece(in.smallCount(), in.count());
        lines = linesOfFile.apply(piece.file());
        lines.enter(piece);
        line = 0;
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
    }
  }
}
