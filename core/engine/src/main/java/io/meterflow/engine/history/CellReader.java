package io.meterflow.engine.history;

import io.meterflow.meters.DaySet;
import java.io.IOException;
import java.util.List;

/** Where meters' stored days come from. */
public interface CellReader {
  /** The UTC days on which any meter has a cell. */
  DaySet storedDays();

  /** The most seconds that any stored value stands for after its stamp. */
  default long longestPeriod() {
    return 0;
  }

  /** Gives each history the layers of its {@link MeterHistory#wanted} days. */
  void fetch(List<MeterHistory> histories) throws IOException;
}
