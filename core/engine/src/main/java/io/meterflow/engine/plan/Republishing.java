package io.meterflow.engine.plan;

import io.meterflow.meters.DaySet;
import java.time.ZoneId;
import java.util.List;

/** Decides whose exports follow their rows. Spreading alone changes only the recent ones. */
record Republishing(Request request, Ledger ledger, ZoneId zone, long stamp) {

  /** Given how far the zone's groups had come before the run. */
  DaySet days(List<GroupState.Progress> groups, FrozenDays frozen) {
    DaySet days =
        DaySet.of(ledger.commits().lastDay(zone, stamp) - request.republishDays() + 1, DaySet.LAST)
            .addAll(request.days().orElseGet(DaySet::new))
            .addAll(frozen.all());
    groups.forEach(progress -> days.addAll(progress.due()).addAll(progress.unwritten()));
    groups.stream()
        .map(GroupState.Progress::version)
        .distinct()
        .forEach(
            version ->
                days.addAll(ledger.commits().changedSince(version.own(), zone, false))
                    .addAll(
                        ledger.comparedCommits().changedSince(version.compared(), zone, false)));
    return days;
  }
}
