package io.meterflow.export;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.results.ResultRows;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.aggregates.AggregateReader;
import io.meterflow.tables.state.DayLedger;
import io.meterflow.tables.state.StateTable;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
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
                && StateTable.behindAggregates(other).isPresent()
            ? other
            : null;
  }

  boolean exist() {
    return forecasts != null;
  }

  void write(List<Group> groups, ResultRows files) throws IOException {
    if (forecasts == null) {
      return;
    }
    try (AggregateReader reader = new AggregateReader(forecasts, days)) {
      reader.read(
          groups,
          AggregateReader.BATCH_BYTES,
          group ->
              (granularity, bucket, row) -> {
                if (row.error().isPresent()) {
                  files.bucket(group, granularity, bucket).error(row.error().get());
                }
              });
    }
  }

  /** The run on forecasts works the errors out, so it must come after that on readings. */
  void warnIfOutdated(List<Group> groups, Console console) throws IOException {
    Optional<StateTable> kept = forecasts == null ? Optional.empty() : StateTable.find(readings);
    if (forecasts == null || kept.isEmpty()) {
      return;
    }
    StateTable compared = StateTable.find(forecasts).orElseThrow();
    DaySet needed = DaySet.of(days).widenedTo(Granularity.YEAR);
    for (ZoneId zone : groups.stream().map(Group::zone).distinct().toList()) {
      DaySet behind =
          DayLedger.load(compared, zone)
              .behind(DayLedger.load(kept.get(), zone))
              .filter(needed::contains);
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
