package io.meterflow.results.report;

import io.meterflow.meters.Group;
import io.meterflow.meters.GroupType;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Users;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The groups on the page. A group's place is its rank by size, and the page knows it by that. */
public final class ReportGroups {
  /** What a group has on the page whole or not at all. Days come with all longer buckets. */
  enum Part {
    DAYS,
    RECENT_HOURS,
    EARLIER_HOURS,
    LONG_RANKINGS,
    SHORT_RANKINGS
  }

  private static final int MOST_GROUPS = 2000;

  private final Membership membership;
  private final List<Integer> candidates;
  private final Map<Integer, Integer> places = new HashMap<>();
  private final Users users;

  /**
   * The excerpts of each part, by place and then by their bytes, so that no task's timing shows.
   */
  private final List<SortedMap<Integer, SortedMap<byte[], Unpacker>>> parts =
      Stream.of(Part.values())
          .<SortedMap<Integer, SortedMap<byte[], Unpacker>>>map(part -> new TreeMap<>())
          .toList();

  /** Rankings refer to meters by number. Each is spelled out by the first group that ranks it. */
  private final Map<List<String>, Integer> ranked = new HashMap<>();

  private final Map<String, Integer> rankedBySerial = new HashMap<>();

  private String unit = "";

  ReportGroups(Membership membership, Users users) {
    this.membership = membership;
    this.users = users;
    candidates = candidates(membership.groups());
    candidates.forEach(number -> places.put(number, places.size()));
  }

  /** The numbers of the groups that the page may have room for, the largest first. */
  static List<Integer> candidates(List<Group> groups) {
    return IntStream.range(0, groups.size())
        .boxed()
        .sorted(
            Comparator.comparingInt((Integer number) -> -groups.get(number).members())
                .thenComparing(number -> groups.get(number).type() != GroupType.UTILITY))
        .limit(MOST_GROUPS)
        .toList();
  }

  /** For rows that go by in this process. They are added once it is flushed. */
  public Excerpts excerpts() {
    return new Excerpts(membership.groups(), true, (Packer out) -> add(out.toByteArray()));
  }

  /** Adds one of the {@link Excerpts}. They may come in any order. */
  public void add(byte[] packed) {
    Unpacker excerpt = new Unpacker(packed);
    parts
        .get(excerpt.smallCount())
        .computeIfAbsent(excerpt.smallCount(), place -> new TreeMap<>(Arrays::compare))
        .put(packed, excerpt);
    String own = excerpt.text();
    unit = own.isEmpty() ? unit : own;
  }

  /** That of the totals, or empty. */
  String unit() {
    return unit;
  }

  /** The places of the groups that a meter is in on a day. */
  List<Integer> placesOf(String serial, int day) {
    List<Integer> own = new ArrayList<>();
    for (int group : membership.groupsOf(serial)) {
      Integer place = places.get(group);
      if (place != null && membership.rolesOf(serial, group).on(day).isPresent()) {
        own.add(place);
      }
    }
    return own;
  }

  List<Group> byPlace() {
    return candidates.stream().map(membership.groups()::get).toList();
  }

  /** The items of some parts, each made only when it is asked for. */
  Stream<Share.Item> items(Part... wanted) {
    return Stream.of(wanted)
        .flatMap(
            part ->
                parts.get(part.ordinal()).entrySet().stream()
                    .map(own -> () -> item(part, own.getKey(), own.getValue().values())));
  }

  private Map<String, Object> item(Part part, int place, Collection<Unpacker> excerpts) {
    Group group = membership.groups().get(candidates.get(place));
    Map<String, Object> item = new HashMap<>(Map.of("place", place));
    if (part == Part.LONG_RANKINGS || part == Part.SHORT_RANKINGS) {
      List<Object> added = new ArrayList<>();
      item.put("meters", added);
      item.put(
          "tables",
          excerpts.stream()
              .map(in -> Rankings.content(in, (serial, name) -> numberOf(serial, name, added)))
              .toList());
      return item;
    }
    item.put("tables", excerpts.stream().map(in -> Figures.content(in, group.zone())).toList());
    if (part == Part.DAYS) {
      item.put("type", group.type().name());
      item.put("key", PageJson.clip(group.key()));
      item.put("area", PageJson.clip(group.areaKey()));
      item.put("name", PageJson.clip(membership.nameOf(group)));
      item.put("zone", group.zone().getId());
      item.put("members", group.members());
    }
    return item;
  }

  private int numberOf(String serial, Optional<String> name, List<Object> added) {
    if (name.isEmpty()) {
      return rankedBySerial.computeIfAbsent(
          serial, any -> numberOf(serial, Optional.of(users.of(serial).name()), added));
    }
    List<String> meter = List.of(serial, PageJson.clip(name.get()));
    Integer known = ranked.putIfAbsent(meter, ranked.size());
    if (known == null) {
      added.add(meter);
    }
    return known == null ? ranked.size() - 1 : known;
  }
}
