package io.meterflow.meters.validation;

import io.meterflow.meters.Series;
import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectSortedMap;
import java.util.BitSet;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A series after validation, with what was found in it. Values are named by their index. */
public final class Validated {
  /**
   * A finding.
   *
   * @param value the register, or else the consumption, as it was delivered
   */
  public record Note(long time, double value, Finding finding) {}

  private final Series series;
  private final Int2ObjectSortedMap<Note> notes = new Int2ObjectAVLTreeMap<>();
  final BitSet doubts = new BitSet(0);
  final BitSet setAside = new BitSet(0);
  final BitSet openings = new BitSet(0);
  final BitSet unknown = new BitSet(0);

  /** Whether any two neighbours are so far apart that a date may be wrong. */
  boolean farApart;

  Validated(Series series) {
    this.series = series;
  }

  void note(int index, Finding finding, double value) {
    notes.put(index, new Note(series.time(index), value, finding));
  }

  public Series series() {
    return series;
  }

  /** In time order. */
  public Collection<Note> notes() {
    return notes.values();
  }

  public @Nullable Note noteOn(int index) {
    return notes.isEmpty() ? null : notes.get(index);
  }

  /** Whether a register has no earlier one to follow on from. */
  public boolean opens(int index) {
    return openings.get(index);
  }

  /** Whether nothing tells how much was used up to a reading. Its difference is 0. */
  public boolean isUnknown(int index) {
    return unknown.get(index);
  }
}
