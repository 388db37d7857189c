package io.meterflow.aggregate.tables;

import io.meterflow.engine.Md5;
import io.meterflow.engine.plan.GroupState;
import io.meterflow.engine.plan.ZonePlan;
import io.meterflow.meters.DaySet;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.tables.TableSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** What an aggregation of tables tells its user: warnings at once, and the rest at its end. */
final class TableSummary {
  private final Console console;
  private final List<String> lines = new ArrayList<>();

  TableSummary(Console console) {
    this.console = console;
  }

  void add(String line) {
    lines.add(line);
  }

  void warnOfFrozenDays(ZonePlan zone) {
    warn(
        zone.frozen().totalled().and(zone.covered()),
        zone,
        "are gone, in whole or in part. The totals and rows of those days are kept.");
    warn(
        zone.frozen().lost().and(ZonePlan.needed(zone.covered())),
        zone,
        "are gone, and no totals of them are kept. The rows of those days, and of their weeks,"
            + " months and years, are left as they are; ingest those days again, or use"
            + " --allow-empty to total without them.");
  }

  private void warn(DaySet days, ZonePlan zone, String rest) {
    if (!days.isEmpty()) {
      console.warn("The raw rows of " + days + " (" + zone.zone() + ") " + rest);
    }
  }

  void describe(TableSettings names, List<ZonePlan> zones, TableJobsRunner jobs, int groups) {
    add(
        "Read "
            + Words.number(jobs.readings())
            + " "
            + names.dataset().label()
            + " from "
            + names.store()
            + ".");
    for (ZonePlan zone : zones) {
      if (!zone.work().isEmpty()) {
        add(
            "  "
                + zone.zone()
                + ": covered "
                + zone.covered()
                + "; read "
                + Words.counted(zone.read().size(), "raw day"));
      }
    }
    jobs.ungrouped().describe().ifPresent(this::add);
    add(
        "Wrote "
            + Words.counted(jobs.rowsWritten(), "row")
            + " of "
            + Words.counted(groups, "group")
            + " to "
            + names.aggregates()
            + ", and removed "
            + Words.number(jobs.rowsRemoved())
            + ".");
  }

  void describePruning(SortedMap<Md5, Long> removed, Map<Md5, GroupState> others) {
    add(
        "Pruned "
            + Words.counted(removed.size(), "group")
            + " that the groups file does not have.");
    removed.forEach(
        (key, rows) -> {
          GroupState state = others.get(key);
          add(
              "  "
                  + key
                  + (state == null ? "" : " " + state.name())
                  + ": "
                  + Words.counted(rows, "row"));
        });
  }

  void print(Duration taken) {
    add("Finished in " + Words.seconds(taken) + ".");
    console.print(String.join("\n", lines));
  }
}
