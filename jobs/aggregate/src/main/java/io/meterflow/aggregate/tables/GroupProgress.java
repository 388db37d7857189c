package io.meterflow.aggregate.tables;

import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Group;
import io.meterflow.meters.Membership;
import io.meterflow.meters.User;
import io.meterflow.meters.Users;
import io.meterflow.tables.Md5;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.aggregates.AggregateKeys;
import io.meterflow.tables.state.GroupPlaces;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Tracks which changes and days each group of a run has in the output table. A group is new if no
 * run has written it to that table.
 */
final class GroupProgress {
  private static final long MIXED = 0;

  private final TableRun run;
  private final List<Group> groups;
  private final List<Md5> digests;
  private final long[] definitions;
  private final GroupPlaces store;
  private final Map<Md5, GroupPlaces.Place> places;

  /** The days that the new groups of each zone lack. */
  private final Map<ZoneId, List<DayRange>> lackedByNew = new HashMap<>();

  GroupProgress(
      TableRun run, Membership membership, Users users, int rankingLength, boolean outputIsEmpty)
      throws IOException {
    this.run = run;
    groups = membership.groups();
    digests = groups.stream().map(group -> AggregateKeys.of(group).digest()).toList();
    definitions =
        groups.stream()
            .mapToLong(group -> Md5.of(group.zone() + " " + rankingLength).low())
            .toArray();
    for (String serial : membership.serials()) {
      User user = users.of(serial);
      long member = Md5.of(serial + '\0' + user.key() + '\0' + user.name()).low();
      for (int group : membership.groupsOf(serial)) {
        definitions[group] += member;
      }
    }
    store = new GroupPlaces(run.state(), run.tables().settings());
    places = store.load();
    if (outputIsEmpty) {
      forget(List.copyOf(places.keySet()));
    }
  }

  Set<Md5> digests() {
    return new HashSet<>(digests);
  }

  private IntStream in(ZoneId zone) {
    return IntStream.range(0, groups.size()).filter(group -> groups.get(group).zone().equals(zone));
  }

  private Optional<GroupPlaces.Place> place(int group) {
    return Optional.ofNullable(places.get(digests.get(group)));
  }

  private boolean isAsWritten(int group) {
    return place(group).filter(place -> place.definition() == definitions[group]).isPresent();
  }

  /** Whether some group of a zone is new, or has rows from other members, users or another k. */
  boolean needsAllDays(ZoneId zone) {
    return !in(zone).allMatch(this::isAsWritten);
  }

  /**
   * The stamp after which a change is news to some group of a zone. A new group has missed none.
   */
  long upToDateAt(ZoneId zone) {
    return in(zone)
        .mapToLong(group -> place(group).map(GroupPlaces.Place::stamp).orElse(Long.MAX_VALUE))
        .min()
        .orElse(Long.MAX_VALUE);
  }

  /** The largest of a zone's groups that no run has written to this table yet. */
  Optional<Group> largestNewcomer(ZoneId zone) {
    return in(zone)
        .filter(group -> place(group).isEmpty())
        .mapToObj(groups::get)
        .max(Comparator.comparingInt(Group::members));
  }

  /** A zone's groups that were in another zone at their last run. */
  List<Group> movers(ZoneId zone) {
    return in(zone)
        .filter(
            group -> place(group).filter(place -> !place.zone().equals(zone.getId())).isPresent())
        .mapToObj(groups::get)
        .toList();
  }

  void noteLackedByNew(ZoneId zone, DaySet days) {
    lackedByNew.put(zone, days.ranges());
  }

  private List<DayRange> unwritten(int group) {
    return place(group)
        .map(GroupPlaces.Place::unwritten)
        .orElse(lackedByNew.getOrDefault(groups.get(group).zone(), List.of()));
  }

  /** The days that every group of a zone lacks. Covering them restates no row. */
  DaySet lackedByAll(ZoneId zone) {
    return in(zone)
        .mapToObj(this::unwritten)
        .distinct()
        .map(DaySet::of)
        .reduce((some, others) -> some.filter(others::contains))
        .orElseThrow();
  }

  /**
   * Notes, in case the run dies, that changed groups are about to have rows of two kinds, and that
   * new ones lack the days which it covers.
   */
  void begin(List<ZonePlan> zones) throws IOException {
    Map<Md5, GroupPlaces.Place> changed = new HashMap<>();
    for (ZonePlan zone : zones) {
      List<DayRange> due =
          DaySet.of(lackedByNew.getOrDefault(zone.zone(), List.of()))
              .addAll(zone.covered())
              .ranges();
      in(zone.zone())
          .filter(group -> !isAsWritten(group))
          .forEach(
              group ->
                  changed.put(
                      digests.get(group),
                      place(group)
                          .map(
                              place ->
                                  new GroupPlaces.Place(
                                      place.stamp(),
                                      MIXED,
                                      place.name(),
                                      place.zone(),
                                      place.unwritten()))
                          .orElseGet(() -> placeAtThisRun(group, MIXED, due))));
    }
    store.save(changed);
  }

  void finish(List<ZonePlan> zones, boolean coveredAllDays) throws IOException {
    Map<Md5, GroupPlaces.Place> reached = new HashMap<>();
    for (ZoneId zone : groups.stream().map(Group::zone).distinct().toList()) {
      DaySet covered =
          zones.stream()
              .filter(plan -> plan.zone().equals(zone))
              .map(ZonePlan::covered)
              .findAny()
              .orElseGet(DaySet::new);
      // Most groups lack the same days, or none.
      Map<List<DayRange>, List<DayRange>> left = new HashMap<>();
      in(zone)
          .forEach(
              group ->
                  reached.put(
                      digests.get(group),
                      placeAtThisRun(
                          group,
                          coveredAllDays || isAsWritten(group) ? definitions[group] : MIXED,
                          left.computeIfAbsent(
                              coveredAllDays ? List.of() : unwritten(group),
                              before -> DaySet.of(before).without(covered).ranges()))));
    }
    store.save(reached);
  }

  private GroupPlaces.Place placeAtThisRun(int number, long definition, List<DayRange> unwritten) {
    Group group = groups.get(number);
    String name = String.join(" ", group.type().name(), group.key(), group.areaKey()).strip();
    return new GroupPlaces.Place(run.stamp(), definition, name, group.zone().getId(), unwritten);
  }

  /** Forgets every group that is not in this run, and returns the names that they had. */
  Map<Md5, String> forgetOthers() throws IOException {
    Map<Md5, String> names = new HashMap<>();
    places.forEach((digest, place) -> names.put(digest, place.name()));
    digests.forEach(names::remove);
    forget(names.keySet());
    return names;
  }

  private void forget(Collection<Md5> gone) throws IOException {
    store.forget(gone, run.stamp());
    gone.forEach(places::remove);
  }
}
