package io.meterflow.engine.history;

import io.meterflow.meters.DaySet;
import io.meterflow.meters.Unit;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Where meters' stored days come from. */
public interface CellReader {
  /** The UTC days on which any meter has a cell. */
  DaySet storedDays();

  /** The most seconds that any stored value stands for. */
  default long longestPeriod() {
    return 0;
  }

  /** The unit in which values are compared, where the rules name none. */
  default Optional<Unit> unit() {
    return Optional.empty();
  }

  /** Gives each history the layers of its {@link MeterHistory#wanted} days. */
  void fetch(List<MeterHistory> histories) throws IOException;

  default Removals removals() {
    return Removals.none();
  }
}
