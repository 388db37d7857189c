package io.meterflow.results;

import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.NightFlow;
import io.meterflow.meters.balance.Balance;
import io.meterflow.results.report.Excerpts;
import io.meterflow.runtime.Memo;
import io.meterflow.runtime.output.Rows;
import java.io.Closeable;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Writes each group's night flows from its hourly sums, which must come in order. */
final class NightFlowRows implements Closeable {
  private record Night(Group owner, Rows.Cells group, NightFlow lowest) {}

  private static final int MOST_LABELS = 10_000;

  private final Rows rows;
  private final Excerpts excerpts;
  private final Memo<Integer, Rows.Cells> labels;
  private @Nullable Night open;

  NightFlowRows(Rows rows, Excerpts excerpts) {
    this.excerpts = excerpts;
    this.rows = rows;
    labels =
        new Memo<>(
            MOST_LABELS,
            hour -> {
              LocalDateTime start = Granularity.HOUR.startOf(hour);
              return rows.encode(start.toLocalDate().toString(), start.toLocalTime().toString());
            });
  }

  /** All night hours of a group must come with the same cells. */
  void add(Group owner, Rows.Cells group, NightFlow hour) throws IOException {
    NightFlow flow = hour;
    if (open != null && open.group.equals(group) && open.lowest.day() == flow.day()) {
      flow = open.lowest.orLower(flow);
    } else {
      flush();
    }
    open = new Night(owner, group, flow);
  }

  private void flush() throws IOException {
    if (open != null) {
      Optional<Balance> balance = open.lowest.balance();
      rows.cells(open.group)
          .cells(labels.of(open.lowest.hour()))
          .number(open.lowest.flow())
          .number(
              balance.isPresent()
                  ? OptionalDouble.of(balance.get().inflow())
                  : OptionalDouble.empty())
          .number(balance.map(Balance::loss).orElse(OptionalDouble.empty()))
          .endRow();
      excerpts.night(open.owner, open.lowest);
    }
  }

  @Override
  public void close() throws IOException {
    try (rows) {
      flush();
    }
  }
}
