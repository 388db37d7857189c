package io.meterflow.export;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.fold.AggregateRow;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.Measure;
import io.meterflow.meters.Side;
import io.meterflow.results.ResultRows;
import io.meterflow.results.ResultSettings;
import io.meterflow.results.report.Excerpts;
import io.meterflow.runtime.command.Progress;
import io.meterflow.tables.Tables;
import io.meterflow.tables.aggregates.AggregateReader;
import java.io.IOException;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Writes a table's rows to the result files, and counts them. */
final class StoredRows implements AggregateReader.GroupVisitor {
  private final ResultRows files;
  private final AggregateReader.GroupVisitor observer;
  private final ResultSettings settings;
  private final int groups;
  private final Progress progress;
  private final BitSet withRows = new BitSet();
  private final Map<ZoneId, DaySet> days = new HashMap<>();
  private final Map<ZoneId, DaySet> daysWithMissing = new HashMap<>();
  private int entered;
  private long singlePrecision;

  StoredRows(
      ResultRows files,
      AggregateReader.GroupVisitor observer,
      ResultSettings settings,
      int groups,
      Progress progress) {
    this.observer = observer;
    this.files = files;
    this.settings = settings;
    this.groups = groups;
    this.progress = progress;
  }

  @Override
  public AggregateReader.Visitor enter(Group group) throws IOException {
    AggregateReader.Visitor observed = observer.enter(group);
    int number = entered++;
    progress.update((double) number / groups);
    return (granularity, bucket, row) -> {
      withRows.set(number);
      observed.visit(granularity, bucket, row);
      write(group, granularity, bucket, row);
    };
  }

  private void write(Group group, Granularity granularity, int bucket, AggregateRow row)
      throws IOException {
    if (row.members().isEmpty()) {
      singlePrecision++;
    }
    if (granularity == Granularity.DAY) {
      days.computeIfAbsent(group.zone(), zone -> new DaySet()).add(bucket);
      if (row.sums().containsKey(Measure.MISSING)) {
        daysWithMissing.computeIfAbsent(group.zone(), zone -> new DaySet()).add(bucket);
      }
    }
    ResultRows.Bucket out = files.bucket(group, granularity, bucket);
    out.night(row.sum(), row.sum(Measure.MISSING), row.count(), row.balance());
    if (!row.hasCustomers()) {
      return;
    }
    out.aggregate(
        row::sum,
        row.min(),
        row.max(),
        row.count(),
        row.members().orElse(group.members()),
        row.unit());
    for (Side side : Side.BOTH) {
      List<AggregateRow.Rank> ranks = row.ranking(side);
      for (int place = 0; place < ranks.size(); place++) {
        AggregateRow.Rank rank = ranks.get(place);
        out.rank(
            side,
            place,
            rank.serial(),
            settings.shown(rank.user()),
            rank.total(),
            rank.estimated());
      }
    }
  }

  /** Gives the report the day, week, month and year before some days, to compare those with. */
  static void addEarlier(Tables hbase, List<Group> groups, DayRange days, Excerpts excerpts)
      throws IOException {
    try (AggregateReader reader = AggregateReader.before(hbase, days)) {
      reader.read(
          groups.stream().filter(excerpts::wants).toList(),
          AggregateReader.BATCH_BYTES,
          group ->
              (granularity, bucket, row) -> {
                if (row.count() > 0) {
                  excerpts.before(group, granularity, bucket, row::sum, row.count());
                }
              });
    }
    excerpts.flush();
  }

  int groupsWithRows() {
    return withRows.cardinality();
  }

  /** The rows that DAIAD's job wrote last, which hold float32 alone. */
  long singlePrecision() {
    return singlePrecision;
  }

  /** Whether a day waits for readings that the next delivery usually brings. */
  boolean isProvisional(ToIntFunction<ZoneId> horizon) {
    return days.keySet().stream()
        .anyMatch(
            zone -> {
              int last = horizon.applyAsInt(zone);
              return last != DaySet.FIRST
                  && (requireNonNull(days.get(zone)).last() > last
                      || daysWithMissing.getOrDefault(zone, new DaySet()).contains(last));
            });
  }
}
