package io.meterflow.readings.series;

import io.meterflow.meters.Precedence;
import io.meterflow.readings.value.Editions;
import io.meterflow.readings.value.WallTime;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The lines that one meter has in all files, before duplicates are settled. An absent value is NaN.
 */
final class MeterLines implements Precedence.Values {
  private static final WallTime[] WALL_TIMES = WallTime.values();

  private final List<PieceId> pieces = new ArrayList<>();
  private final LongArrayList editions = new LongArrayList();
  private int[] pieceOf = new int[16];
  private long[] lines = new long[16];
  private long[] times = new long[16];
  private int[] micros = new int[16];
  private byte[] wallTimes = new byte[16];
  private double[] registers = new double[16];
  private double[] differences = new double[16];
  private int size;
  private boolean anyRepeated;
  private boolean anyEdition;
  private boolean anyLength;

  void clear() {
    pieces.clear();
    editions.clear();
    anyEdition = false;
    anyLength = false;
    size = 0;
    anyRepeated = false;
  }

  /** The lines that follow come from this piece, and are of this edition. */
  void enter(PieceId piece, long edition) {
    pieces.add(piece);
    editions.add(edition);
    anyEdition = anyEdition || edition != Editions.NONE;
    anyLength = anyLength || Editions.lengthSeconds(edition) != 0;
  }

  void add(long time, WallTime wallTime, long line, double register, double difference) {
    if (size == times.length) {
      int capacity = size + size / 2;
      pieceOf = Arrays.copyOf(pieceOf, capacity);
      lines = Arrays.copyOf(lines, capacity);
      times = Arrays.copyOf(times, capacity);
      micros = Arrays.copyOf(micros, capacity);
      wallTimes = Arrays.copyOf(wallTimes, capacity);
      registers = Arrays.copyOf(registers, capacity);
      differences = Arrays.copyOf(differences, capacity);
    }
    pieceOf[size] = pieces.size() - 1;
    lines[size] = line;
    times[size] = time;
    micros[size] = 0;
    wallTimes[size] = (byte) wallTime.ordinal();
    anyRepeated = anyRepeated || wallTime == WallTime.REPEATED;
    registers[size] = register;
    differences[size++] = difference;
  }

  void setLastMicros(int withinSecond) {
    micros[size - 1] = withinSecond;
  }

  /** The indexes of the lines, by time and then by their place in the input. */
  int[] inTimeOrder() {
    int[] order = new int[size];
    boolean sorted = true;
    for (int index = 0; index < size; index++) {
      order[index] = index;
      sorted = sorted && (index == 0 || times[index - 1] < times[index]);
    }
    if (!sorted) {
      IntArrays.mergeSort(
          order,
          (a, b) -> times[a] == times[b] ? comparePlaces(a, b) : Long.compare(times[a], times[b]));
    }
    return order;
  }

  int comparePlaces(int a, int b) {
    int byPiece = piece(a).compareTo(piece(b));
    return byPiece == 0 ? Long.compare(lines[a], lines[b]) : byPiece;
  }

  /** Where there is a register it is the value, whatever difference stands beside it. */
  boolean haveSameValue(int a, int b) {
    return (Double.isNaN(registers[a]) && Double.isNaN(registers[b]))
        ? differences[a] == differences[b]
        : registers[a] == registers[b];
  }

  /** How many different values some lines have: 1, 2, or 3 for any more. */
  int differentValues(IntList some) {
    int first = some.getInt(0);
    int second = -1;
    for (int at = 1; at < some.size(); at++) {
      int index = some.getInt(at);
      if (!haveSameValue(index, first)) {
        if (second >= 0 && !haveSameValue(index, second)) {
          return 3;
        }
        second = index;
      }
    }
    return second < 0 ? 1 : 2;
  }

  void postpone(int index, long seconds) {
    times[index] += seconds;
  }

  int size() {
    return size;
  }

  boolean anyRepeated() {
    return anyRepeated;
  }

  PieceId piece(int index) {
    return pieces.get(pieceOf[index]);
  }

  boolean anyEdition() {
    return anyEdition;
  }

  /** Whether some intervals can take the place of others that they overlap. */
  boolean anyLength() {
    return anyLength;
  }

  long edition(int index) {
    return editions.getLong(pieceOf[index]);
  }

  long line(int index) {
    return lines[index];
  }

  @Override
  public long time(int index) {
    return times[index];
  }

  @Override
  public long length(int index) {
    return anyEdition ? Editions.lengthSeconds(edition(index)) : 0;
  }

  /** In epoch milliseconds; 0 if the file does not say. */
  long updated(int index) {
    return anyEdition ? 1000 * Editions.updated(edition(index)) : 0;
  }

  @Override
  public Precedence precedence(int index) {
    long updated = updated(index);
    return new Precedence(
        Editions.quality(edition(index)),
        updated == 0 ? Precedence.UNDATED : updated,
        piece(index).file());
  }

  int micros(int index) {
    return micros[index];
  }

  WallTime wallTime(int index) {
    return WALL_TIMES[wallTimes[index]];
  }

  double register(int index) {
    return registers[index];
  }

  double difference(int index) {
    return differences[index];
  }
}
