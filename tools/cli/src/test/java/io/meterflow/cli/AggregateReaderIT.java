package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.engine.fold.AggregateRow;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.GroupType;
import io.meterflow.meters.Zones;
import io.meterflow.tables.aggregates.AggregateReader;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class AggregateReaderIT {
  private static final LocalDate DAY = LocalDate.of(2024, 6, 15);

  /** Most groups have one row or none, so batches grow until a group with 24 overfills one. */
  @Test
  void groupsComeOnceAndInOrderWhateverABatchMayHold() throws Exception {
    try (StoredAggregates stored = new StoredAggregates("reader-it")) {
      List<Group> groups = new ArrayList<>();
      List<String> expected = new ArrayList<>();
      for (int number = 0; number < 200; number++) {
        String key = "group " + number;
        groups.add(new Group(GroupType.SET, key, "", Zones.UTC, 1));
        expected.add(key);
        AggregateRow row =
            new AggregateRow(number, 0, 0, 1, OptionalInt.of(1), List.of(), List.of());
        for (int hour = 0; hour < (number % 50 == 49 ? 24 : number % 2); hour++) {
          stored.add(key, Granularity.HOUR, DAY.atTime(hour, 0).toString(), row);
          expected.add(DAY.atTime(hour, 0) + "=" + row.sum());
        }
        stored.add(key, Granularity.HOUR, "2024-06-14T23:00", row);
        stored.add(key, Granularity.HOUR, "2024-06-16T00:00", row);
      }
      stored.flush();

      try (AggregateReader reader = new AggregateReader(stored.tables, new DayRange(DAY, DAY))) {
        for (long batchBytes : List.of(1L, 10_000L, AggregateReader.BATCH_BYTES)) {
          List<String> seen = new ArrayList<>();
          reader.read(
              groups,
              batchBytes,
              group -> {
                seen.add(group.key());
                return (length, bucket, row) -> seen.add(length.startOf(bucket) + "=" + row.sum());
              });
          assertThat(seen).as("batches of %d bytes", batchBytes).isEqualTo(expected);
        }
      }
    }
  }
}
