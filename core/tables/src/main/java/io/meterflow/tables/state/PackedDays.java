package io.meterflow.tables.state;

import io.meterflow.meters.DayRange;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.time.LocalDate;
import java.util.List;

/** Ranges of days as bytes. */
public final class PackedDays {
  private PackedDays() {}

  public static Packer pack(List<DayRange> ranges, Packer out) {
    return out.list(
        ranges,
        (range, packer) ->
            packer.signed(range.first().toEpochDay()).signed(range.last().toEpochDay()));
  }

  public static List<DayRange> unpack(Unpacker in) {
    return in.list(
        range ->
            new DayRange(
                LocalDate.ofEpochDay(range.signed()), LocalDate.ofEpochDay(range.signed())));
  }
}
