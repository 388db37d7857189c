package io.meterflow.engine.plan;

import io.meterflow.engine.Packing;
import io.meterflow.meters.DaySet;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.time.ZoneId;

/**
 * What one table of aggregates holds of a group. Runs with other groups or tables keep their own.
 *
 * @param name for messages
 * @param latestDay the latest day that a run was asked for
 */
public record GroupState(
    String name, ZoneId zone, int latestDay, Members members, Progress progress) {
  /**
   * Who its rows are of.
   *
   * @param digest of its present members and users, its zone and the length of its rankings
   * @param mixedUntil rows up to this stamp may be of other members or counted in another way; 0 if
   *     none is
   */
  public record Members(long digest, int rankingLength, MemberHistory history, long mixedUntil) {}

  /**
   * How far its rows are up to date.
   *
   * @param version the commits that they reflect
   * @param finishedAt the stamp of its last run that finished. A later row is a dead run's
   * @param due the days that the next run must fold all the same
   * @param unwritten the days that DAIAD's job passed over, and that any other run must fold
   */
  public record Progress(Version version, long finishedAt, DaySet due, DaySet unwritten) {
    /** DAIAD's job restates nothing. It leaves the days that other rules wrote to the next run. */
    Progress passingOver(DaySet days) {
      return version.rules() == 0
          ? this
          : new Progress(
              new Version(version.own(), version.compared(), 0, DaySet.FIRST),
              finishedAt,
              due,
              unwritten.or(days));
    }

    Progress withDue(DaySet more) {
      return new Progress(version, finishedAt, due.or(more), unwritten);
    }
  }

  public GroupState with(Progress other) {
    return new GroupState(name, zone, latestDay, members, other);
  }

  public byte[] pack() {
    Packer out = new Packer().text(name).text(zone.getId()).signed(latestDay);
    members
        .history
        .pack(out.bits(members.digest).count(members.rankingLength))
        .count(members.mixedUntil);
    progress.version.pack(out).count(progress.finishedAt);
    return Packing.pack(progress.unwritten, Packing.pack(progress.due, out)).toByteArray();
  }

  public static GroupState unpack(Unpacker in) {
    return new GroupState(
        in.text(),
        ZoneId.of(in.text()),
        (int) in.signed(),
        new Members(in.bits(), in.smallCount(), MemberHistory.unpack(in), in.count()),
        new Progress(Version.unpack(in), in.count(), Packing.days(in), Packing.days(in)));
  }
}
