package io.meterflow.export;

import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.tables.Md5;
import io.meterflow.tables.Tables;
import io.meterflow.tables.state.GroupPlaces;
import io.meterflow.tables.state.StateTable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.security.AccessDeniedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A group that a run with dates added has no rows of earlier days. Without a word, those would pass
 * for days with no consumption.
 */
public final class UnwrittenDays {
  private static final Logger LOG = LoggerFactory.getLogger(UnwrittenDays.class);
  private static final int NAMED_GROUPS = 3;

  private UnwrittenDays() {}

  public static void warn(Tables tables, List<Md5> groups, DayRange days, Console console)
      throws IOException {
    List<GroupPlaces.Place> lacking =
        placesOf(tables, groups).stream()
            .filter(place -> place.unwritten().stream().anyMatch(days::overlaps))
            .toList();
    if (!lacking.isEmpty()) {
      DaySet missing =
          DaySet.of(
                  lacking.stream().flatMap(place -> place.unwritten().stream()).distinct().toList())
              .filter(DaySet.of(days)::contains);
      console.warn(
          Words.counted(missing.size(), "day")
              + " from "
              + missing.ranges().get(0).first()
              + " were not aggregated for "
              + Words.some(
                  lacking.stream().map(GroupPlaces.Place::name).toList(),
                  lacking.size(),
                  NAMED_GROUPS)
              + ", so their rows are missing. Run 'meterflow aggregate --tables "
              + tables.settings().dataset().label()
              + "' for those days, or with no dates.");
    }
  }

  private static List<GroupPlaces.Place> placesOf(Tables tables, List<Md5> groups)
      throws IOException {
    try {
      Optional<StateTable> state = StateTable.find(tables);
      return state.isEmpty()
          ? List.of()
          : new GroupPlaces(state.get(), tables.settings()).of(groups);
    } catch (AccessDeniedException denied) {
      LOG.info("This user may read the aggregates alone", denied);
      return List.of();
    }
  }
}
