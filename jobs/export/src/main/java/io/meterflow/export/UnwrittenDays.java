package io.meterflow.export;

import io.meterflow.engine.Md5;
import io.meterflow.engine.plan.GroupState;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.tables.Tables;
import io.meterflow.tables.store.GroupStates;
import io.meterflow.tables.store.Store;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hbase.security.AccessDeniedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A group has no rows of the days before a run with dates added it, nor of those that a dead run
 * left. Without a word, those would pass for days with no consumption.
 */
public final class UnwrittenDays {
  private static final Logger LOG = LoggerFactory.getLogger(UnwrittenDays.class);
  private static final int NAMED_GROUPS = 3;

  private UnwrittenDays() {}

  public static void warn(Tables tables, List<Md5> groups, DayRange days, Console console)
      throws IOException {
    try {
      Store store = Store.open(tables);
      GroupStates stored = new GroupStates(store);
      Map<Md5, GroupState> states = groups.size() == 1 ? stored.load(groups.get(0)) : stored.load();
      Map<ZoneId, DaySet> known = new HashMap<>();
      List<String> names = new ArrayList<>();
      DaySet missing = new DaySet();
      for (GroupState state : groups.stream().map(states::get).filter(Objects::nonNull).toList()) {
        DaySet lacked =
            DaySet.of(DaySet.FIRST, state.members().history().firstDay() - 1)
                .addAll(state.progress().due())
                .addAll(state.progress().unwritten())
                .and(
                    known.computeIfAbsent(
                        state.zone(),
                        zone -> store.commits().knownDays(zone).and(DaySet.of(days))));
        if (!lacked.isEmpty()) {
          names.add(state.name());
          missing.addAll(lacked);
        }
      }
      if (!names.isEmpty()) {
        console.warn(
            Words.counted(missing.size(), "day")
                + " from "
                + missing.ranges().get(0).first()
                + " were not aggregated for "
                + Words.some(names, names.size(), NAMED_GROUPS)
                + ", so their rows may be missing. Run 'meterflow aggregate --tables "
                + tables.settings().dataset().label()
                + "' with no dates, or from that day with --restate.");
      }
    } catch (AccessDeniedException denied) {
      LOG.info("This user may read the aggregates alone", denied);
    }
  }
}
