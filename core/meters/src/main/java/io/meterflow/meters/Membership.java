package io.meterflow.meters;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Which meters are in which groups. A group's number is its place in {@link #groups()}. */
public final class Membership {
  /**
   * Starts the serial that stands for an erased member. It has no readings, and none are missed.
   */
  public static final String PLACEHOLDER = "erased-";

  private static final Timeline<MemberRole> ALWAYS_A_CUSTOMER =
      Timeline.always(MemberRole.CUSTOMER);

  private final List<Group> groups;
  private final Serials serials;

  /** The numbers of each serial's groups, end to end, and where each serial's start. */
  private final int[] numbers;

  private final int[] bounds;

  private final Map<String, Map<String, Timeline<MemberRole>>> terms;

  /** By {@link Group#id}. */
  private final Map<String, String> names;

  private Membership(
      List<Group> groups,
      Serials serials,
      int[] numbers,
      int[] bounds,
      Map<String, Map<String, Timeline<MemberRole>>> terms,
      Map<String, String> names) {
    this.names = names;
    this.terms = terms;
    this.groups = List.copyOf(groups);
    this.serials = serials;
    this.numbers = numbers;
    this.bounds = bounds;
  }

  /** With no serials at all, every meter belongs to the first group. */
  public static Membership of(List<Group> groups, Map<String, int[]> groupsBySerial) {
    Serials serials = new Serials();
    int[] numbers = new int[groupsBySerial.values().stream().mapToInt(own -> own.length).sum()];
    int[] bounds = new int[groupsBySerial.size() + 1];
    groupsBySerial.forEach(
        (serial, own) -> {
          int meter = serials.numberOf(serial);
          System.arraycopy(own, 0, numbers, bounds[meter], own.length);
          bounds[meter + 1] = bounds[meter] + own.length;
        });
    return new Membership(groups, serials, numbers, bounds, Map.of(), Map.of());
  }

  /** The same with some {@link #terms}. */
  public Membership on(Map<String, Map<String, Timeline<MemberRole>>> otherTerms) {
    return new Membership(groups, serials, numbers, bounds, otherTerms, names);
  }

  /** The same with names for some groups, by {@link Group#id}. */
  public Membership named(Map<String, String> otherNames) {
    return new Membership(groups, serials, numbers, bounds, terms, otherNames);
  }

  /** What people call a group, or empty. No result depends on it. */
  public String nameOf(Group group) {
    return names.getOrDefault(group.id(), "");
  }

  /**
   * The roles of the members that have dates or are bulk meters, by serial and {@link Group#id}.
   */
  public Map<String, Map<String, Timeline<MemberRole>>> terms() {
    return terms;
  }

  Optional<Timeline<MemberRole>> termsOf(String serial, int group) {
    return Optional.ofNullable(terms.get(serial)).map(own -> own.get(groups.get(group).id()));
  }

  /** What a member of a group is to it on each day. */
  public Timeline<MemberRole> rolesOf(String serial, int group) {
    return termsOf(serial, group).orElse(ALWAYS_A_CUSTOMER);
  }

  /** One group of every meter. Its size is not known until the meters are counted. */
  public static Membership everyMeter(ZoneId zone) {
    return of(List.of(new Group(GroupType.UTILITY, "all", "", zone, 0)), Map.of());
  }

  public boolean holdsEveryMeter() {
    return serials.isEmpty();
  }

  public List<Group> groups() {
    return groups;
  }

  public List<String> serials() {
    return serials;
  }

  /** The numbers of a meter's groups. */
  public int[] groupsOf(String serial) {
    if (holdsEveryMeter()) {
      return new int[] {0};
    }
    int meter = serials.indexOf(serial);
    return meter < 0 ? new int[0] : Arrays.copyOfRange(numbers, bounds[meter], bounds[meter + 1]);
  }

  /** The zone of all the groups, if they have just one. */
  public Optional<ZoneId> soleZone() {
    List<ZoneId> zones = groups.stream().map(Group::zone).distinct().toList();
    return zones.size() == 1 ? Optional.of(zones.get(0)) : Optional.empty();
  }

  /** The same groups and members, with the groups numbered in another order. */
  public Membership sortedBy(Comparator<Group> order) {
    int[] oldNumbers =
        IntStream.range(0, groups.size())
            .boxed()
            .sorted(Comparator.comparing(groups::get, order))
            .mapToInt(Integer::intValue)
            .toArray();
    int[] newNumbers = new int[oldNumbers.length];
    for (int number = 0; number < newNumbers.length; number++) {
      newNumbers[oldNumbers[number]] = number;
    }
    return new Membership(
        IntStream.of(oldNumbers).mapToObj(groups::get).toList(),
        serials,
        IntStream.of(numbers).map(old -> newNumbers[old]).toArray(),
        bounds,
        terms,
        names);
  }

  /** The same groups with all members that they have ever had. A group's size stays as it is. */
  public Membership withFormerMembers(Map<Integer, DatedMembers> dated) {
    Map<String, List<Integer>> moreGroupsBySerial = new HashMap<>();
    dated.forEach(
        (group, members) ->
            members
                .timelines()
                .keySet()
                .forEach(
                    serial ->
                        moreGroupsBySerial
                            .computeIfAbsent(serial, any -> new ArrayList<>())
                            .add(group)));
    if (moreGroupsBySerial.isEmpty()) {
      return this;
    }
    Map<String, int[]> all = new LinkedHashMap<>();
    serials.forEach(serial -> all.put(serial, groupsOf(serial)));
    moreGroupsBySerial.forEach(
        (serial, more) ->
            all.put(
                serial,
                IntStream.concat(
                        IntStream.of(groupsOf(serial)), more.stream().mapToInt(group -> group))
                    .distinct()
                    .toArray()));
    return of(groups, all).on(terms).named(names);
  }

  /** The same, where the one group of every meter has been counted. */
  public Membership counted(int meters) {
    return holdsEveryMeter() ? of(List.of(groups.get(0).withMembers(meters)), Map.of()) : this;
  }
}
