package io.meterflow.readings.series;

/**
 * The lines of a file that one task reads: the file's number, and the offset at which they start.
 */
public record PieceId(int file, long start) implements Comparable<PieceId> {
  @Override
  public int compareTo(PieceId other) {
    return file == other.file
        ? Long.compare(start, other.start)
        : Integer.compare(file, other.file);
  }
}
