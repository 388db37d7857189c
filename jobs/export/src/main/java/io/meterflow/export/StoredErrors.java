package io.meterflow.export;

import io.meterflow.daiad.migration.Migration;
import io.meterflow.engine.Md5;
import io.meterflow.engine.history.CommitLog;
import io.meterflow.engine.plan.GroupState;
import io.meterflow.engine.plan.Roster;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.results.ResultRows;
import io.meterflow.results.report.Excerpts;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.aggregates.AggregateReader;
import io.meterflow.tables.store.GroupStates;
import io.meterflow.tables.store.Store;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The forecast errors that go with an export of readings. They are in the forecasts' aggregates.
 */
final class StoredErrors {
  private final Tables readings;
  private final DayRange days;
  private final @Nullable Tables forecasts;

  StoredErrors(Tables exported, ExportRequest request) throws IOException {
    readings = exported;
    days = request.days();
    Optional<TableSettings> partner =
        request.dataset() == Dataset.READINGS
            ? exported.settings().partner(request.settings())
            : Optional.empty();
    Tables other = partner.map(exported::sibling).orElse(null);
    forecasts =
        other != null
                && other.exists(other.settings().aggregates())
                && (new GroupStates(Store.open(other)).any()
                    || Migration.hasWrittenAggregates(other))
            ? other
            : null;
  }

  boolean exist() {
    return forecasts != null;
  }

  void write(List<Group> groups, ResultRows files, Excerpts excerpts) throws IOException {
    if (forecasts == null) {
      return;
    }
    try (AggregateReader reader = new AggregateReader(forecasts, days)) {
      reader.read(
          groups,
          AggregateReader.BATCH_BYTES,
          group ->
              (granularity, bucket, row) -> {
                if (row.count() > 0) {
                  excerpts.forecast(group, granularity, bucket, row.sum(), row.count());
                }
                if (row.error().isPresent()) {
                  files.bucket(group, granularity, bucket).error(row.error().get());
                }
              });
    }
  }

  /** The run on forecasts works the errors out, so it must come after that on readings. */
  void warnIfOutdated(List<Group> groups, Console console) throws IOException {
    if (forecasts == null) {
      return;
    }
    CommitLog actual = Store.open(readings).commits();
    Store compared = Store.open(forecasts);
    Map<Md5, GroupState> states = new GroupStates(compared).load();
    DaySet needed = DaySet.of(days).widenedTo(Granularity.YEAR);
    for (ZoneId zone : groups.stream().map(Group::zone).distinct().toList()) {
      DaySet behind =
          groups.stream()
              .filter(group -> group.zone().equals(zone))
              .map(group -> states.get(Roster.keyOf(group)))
              .filter(Objects::nonNull)
              .map(state -> state.progress().version())
              .distinct()
              .map(version -> actual.changedSince(version.compared(), zone, false))
              .reduce(new DaySet(), DaySet::addAll)
              .and(compared.commits().knownDays(zone))
              .and(needed);
      if (!behind.isEmpty()) {
        console.warn(
            "The forecast errors of "
                + Words.counted(behind.size(), "day")
                + " from "
                + behind.ranges().get(0).first()
                + " ("
                + zone
                + ") are older than their readings. Run 'meterflow aggregate --tables forecasts'"
                + " after the run on readings.");
      }
    }
  }
}
