package io.meterflow.pipeline.erasure;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.Md5;
import io.meterflow.engine.history.MeterBatches;
import io.meterflow.engine.history.MeterHistory;
import io.meterflow.engine.history.Removal;
import io.meterflow.engine.plan.GroupState;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Member;
import io.meterflow.meters.Timeline;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.store.GroupStates;
import io.meterflow.tables.store.Store;
import io.meterflow.tables.store.StoreCells;
import io.meterflow.tables.store.StoredMembers;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hbase.TableName;

/** One dataset's tables, while their lock is held. */
final class StoredData {
  final TableRun run;
  final Store store;
  final StoreCells cells;
  final Map<TableName, StoredMembers> members = new LinkedHashMap<>();

  StoredData(TableRun run) throws IOException {
    this.run = run;
    store = Store.open(run.tables());
    cells = new StoreCells(run.tables(), store.commits());
    for (TableName table : GroupStates.tablesOf(store)) {
      members.put(table, new StoredMembers(new GroupStates(store, table)));
    }
  }

  Dataset dataset() {
    return run.tables().settings().dataset();
  }

  /** The groups of the workflow's own table of aggregates. */
  Collection<GroupState> ownGroups() {
    return requireNonNull(members.get(run.tables().settings().aggregates())).states().values();
  }

  /** Receives one member of one group. */
  @FunctionalInterface
  interface MemberVisitor {
    void visit(Md5 group, ZoneId zone, String point, Timeline<Member> days);
  }

  /** The workflow's own table comes first. */
  void forEachMember(MemberVisitor visitor) throws IOException {
    for (StoredMembers table : members.values()) {
      for (Map.Entry<Md5, GroupState> group : table.states().entrySet()) {
        table
            .of(group.getKey())
            .forEach(
                (point, days) ->
                    visitor.visit(group.getKey(), group.getValue().zone(), point, days));
      }
    }
  }

  /** All of a meter's stored days. */
  MeterHistory history(String serial) throws IOException, InterruptedException {
    long heap = Runtime.getRuntime().maxMemory();
    MeterHistory history = new MeterHistory(cells, Md5.of(serial), heap).want(DaySet.always());
    MeterBatches batches = new MeterBatches(heap);
    batches.add(List.of(history), 0, () -> {});
    batches.finish();
    return history;
  }

  Removal removal(Subject.Point point, String serial) throws IOException, InterruptedException {
    return Removal.of(history(serial), DaySet.always(), time -> point.takes(serial, time));
  }
}
