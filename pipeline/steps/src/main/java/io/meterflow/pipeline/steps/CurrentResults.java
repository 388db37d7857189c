package io.meterflow.pipeline.steps;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.history.Commit;
import io.meterflow.engine.plan.Version;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.pass.Rules;
import io.meterflow.meters.spreading.SpreadingReach;
import io.meterflow.pipeline.PipelineSettings;
import io.meterflow.pipeline.PropertyFiles;
import io.meterflow.pipeline.sql.AlertTable;
import io.meterflow.pipeline.sql.SqlTables;
import io.meterflow.results.ResultFormat;
import io.meterflow.results.ResultSettings;
import io.meterflow.results.TextRow;
import io.meterflow.runtime.DraftFile;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.store.Store;
import io.meterflow.tables.store.StoreLedger;
import io.meterflow.tables.store.ZoneDays;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Brings the SQL tables from where the last export step left them to where the tables stand now,
 * and finds on the way which earlier days and months have changed, and why.
 */
final class CurrentResults {
  private static final String COMMIT = "commit";
  private static final String WRITTEN = "written";
  private static final String RULES = "rules";
  private static final String HORIZON = "horizon ";
  private static final String LATEST_DAY = "latest-day";
  private static final String METER_DAYS = "meter-days";

  private final CurrentRun run;
  private final Configuration conf;
  private final ResultFormat format;
  private final ZoneId zone;
  private final Map<String, String> before;
  private final Map<String, String> now = new HashMap<>();
  private final SqlTables tables;
  private final AlertTable alerts;
  private final Changes restated;
  private final DaySet outdated = new DaySet();

  /** The days that each cause has changed since. */
  private final Map<String, DaySet> causes = new TreeMap<>();

  /** The tables are those of the readings, and their lock is held. */
  CurrentResults(CurrentRun run, TableRun locked, SortedSet<ZoneId> zones) throws IOException {
    this.run = run;
    conf = locked.tables().conf();
    format = PipelineSettings.exportFormat(run.settings());
    zone = zones.first();
    before =
        run.root().fs().exists(run.root().tables())
            ? PropertyFiles.read(run.root().fs(), state())
            : Map.of();
    tables = new SqlTables(run.root(), conf, this::replacing);
    alerts = new AlertTable(run.root(), conf);
    restated = Changes.read(unlisted(), conf);
    Store store = Store.open(locked.tables());
    Map<ZoneId, Version> versions = StoreLedger.versions(locked.tables());
    now.put(COMMIT, Long.toString(store.commits().latest()));
    now.put(WRITTEN, Long.toString(locked.stamp()));
    now.put(RULES, Long.toString(versions.getOrDefault(zone, Version.NONE).rules()));
    now.put(
        METER_DAYS,
        Boolean.toString(
            ResultSettings.from(run.settings()).meterFiles().contains(Granularity.DAY)));
    now.put(
        LATEST_DAY,
        Long.toString(Math.max(was(LATEST_DAY), store.commits().lastDay(zone, locked.stamp()))));
    for (ZoneId each : zones) {
      findOutdated(store, each, versions.getOrDefault(each, Version.NONE));
    }
  }

  private long was(String key) {
    return Long.parseLong(before.getOrDefault(key, "0"));
  }

  private boolean hasChanged(String key) {
    return !Objects.equals(now.get(key), before.get(key));
  }

  private Path state() {
    return run.root().state("tables");
  }

  /** The changes that no export has listed yet. They outlast a step that dies. */
  private Path unlisted() {
    return run.root().state(Changes.NAME);
  }

  private void findOutdated(Store store, ZoneId own, Version version) throws IOException {
    ZoneClock clock = new ZoneClock(own);
    ZoneDays days = new ZoneDays(store);
    DaySet known = SpreadingReach.daysWithTotals(days.known(own));
    for (Commit commit : store.commits().after(was(COMMIT))) {
      note(
          commit.kind() == Commit.Kind.METERS_FILE ? "meters file" : "delivery",
          commit.changed().days(clock, Rules.spreads(version.rules())).and(known));
    }
    now.put(HORIZON + own, Integer.toString(version.horizon()));
    int earlier = before.containsKey(HORIZON + own) ? (int) was(HORIZON + own) : version.horizon();
    if (earlier != version.horizon()) {
      note(
          "delivery",
          DaySet.of(Math.min(earlier, version.horizon()), Math.max(earlier, version.horizon()))
              .and(known));
    }
    if (!before.isEmpty() && hasChanged(RULES)) {
      note(RULES, known);
    }
    boolean anew = !store.commits().hasReached(was(COMMIT)) || hasChanged(METER_DAYS);
    outdated.addAll(anew ? known : days.writtenAfter(own, was(WRITTEN)));
  }

  private void note(String cause, DaySet days) {
    causes.computeIfAbsent(cause, any -> new DaySet()).addAll(days);
    outdated.addAll(days);
  }

  /** What has not come through the store or its rules has come through the groups file. */
  String causeOf(DayRange days, boolean otherMembers) {
    List<String> found = new ArrayList<>(causes.keySet());
    found.removeIf(cause -> requireNonNull(causes.get(cause)).and(DaySet.of(days)).isEmpty());
    if (otherMembers || found.isEmpty()) {
      found.add("members");
    }
    return String.join(" and ", found);
  }

  /** The days whose rows in the SQL tables may not be current. */
  DaySet outdated() {
    return outdated;
  }

  private void replacing(Collection<TextRow> old, Collection<TextRow> fresh) throws IOException {
    int known = restated.size();
    if (!before.isEmpty()) {
      restated.compare(
          old,
          fresh,
          row ->
              Set.of("DAY", "MONTH").contains(row.get("granularity"))
                  && Changes.daysOf(row).last().isBefore(run.days().first()),
          this::causeOf);
    }
    if (known + restated.size() > 0) {
      try (DraftFile draft = new DraftFile(run.root().fs(), unlisted())) {
        restated.write(draft.path(), conf);
        draft.publish();
      }
    }
  }

  /** Takes all but the alerts from the draft of an export. */
  void takeTotals(Path export, DayRange days) throws IOException {
    tables.take(export, format, days);
  }

  void takeAlerts(Path export, DayRange days) throws IOException {
    // A day's last readings can lie just past its midnight, in a day that nobody has run yet.
    boolean latest =
        days.last().toEpochDay() >= Long.parseLong(requireNonNull(now.get(LATEST_DAY))) - 1;
    alerts.take(export, format, Span.of(days, zone), latest);
  }

  /** The changes of days and months that ended before the run's days. */
  Changes restated() {
    return restated;
  }

  /** Says that an export has listed them. */
  void listed() throws IOException {
    run.root().fs().delete(unlisted(), false);
  }

  void finish() throws IOException {
    alerts.save();
    PropertyFiles.write(run.root().fs(), state(), now, "What the SQL tables stand on");
  }
}
