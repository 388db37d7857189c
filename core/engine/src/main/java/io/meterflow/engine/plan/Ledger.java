package io.meterflow.engine.plan;

import io.meterflow.engine.Md5;
import io.meterflow.engine.history.CommitLog;
import io.meterflow.engine.history.MeterChange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Group;
import io.meterflow.meters.pass.Horizon;
import io.meterflow.meters.points.Installations;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;

/**
 * What a run reads and records beside the readings and the rows. Each save is a step of its own.
 */
public interface Ledger {
  /** A group's days that have a row, and those of them whose row is still good. */
  record Written(DaySet days, DaySet current) {}

  CommitLog commits();

  /** For forecasts, the commits of the readings. */
  CommitLog comparedCommits();

  /** Each meter's changes since a commit, unless some commit's list has been cleared away. */
  Optional<Map<Md5, MeterChange>> changedMeters(long since) throws IOException;

  Optional<Map<Md5, MeterChange>> comparedChangedMeters(long since) throws IOException;

  /** The one that a commit brought to the run's own store, or to the compared one. */
  Installations metersFile(boolean compared, long stamp) throws IOException;

  Horizon horizon() throws IOException, InterruptedException;

  Map<Md5, GroupState> groups() throws IOException;

  /** A group's members as they were last saved. */
  Optional<byte[]> members(Md5 group) throws IOException;

  /** Saves states, and the members of some of those groups. A group's two change in one step. */
  void save(Map<Md5, GroupState> states, Map<Md5, byte[]> members) throws IOException;

  TotalsState totals(View view) throws IOException;

  void save(View view, TotalsState totals) throws IOException;

  /** The instant before which retention has deleted values, or the first instant of all. */
  long expiredBefore() throws IOException;

  FrozenDays frozen(ZoneId zone) throws IOException;

  /** Also notes the days whose rows the run is about to write, so that their exports follow. */
  void save(ZoneId zone, FrozenDays frozen, DaySet rewritten) throws IOException;

  /** What the table of aggregates has of a group, whoever wrote it. */
  Written written(Group group) throws IOException;
}
