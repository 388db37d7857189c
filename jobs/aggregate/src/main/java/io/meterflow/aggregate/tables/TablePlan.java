package io.meterflow.aggregate.tables;

import io.meterflow.engine.plan.RunPlan;
import io.meterflow.runtime.job.CacheFile;
import io.meterflow.tables.TableSettings;

/** What the tasks of a run on tables must know. The compared tables are those of the readings. */
record TablePlan(TableSettings tables, TableSettings compared, RunPlan run, long stamp) {
  static final CacheFile<TablePlan> CACHED =
      new CacheFile<>(
          "table-plan",
          (plan, out) -> {
            plan.tables.pack(out);
            plan.compared.pack(out);
            plan.run.pack(out);
            out.count(plan.stamp);
          },
          in ->
              new TablePlan(
                  TableSettings.unpack(in),
                  TableSettings.unpack(in),
                  RunPlan.unpack(in),
                  in.count()));
}
