package io.meterflow.engine.plan;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.Md5;
import io.meterflow.engine.MemberPacking;
import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.Group;
import io.meterflow.meters.Member;
import io.meterflow.meters.MemberRole;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Timeline;
import io.meterflow.meters.User;
import io.meterflow.meters.Users;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The groups of a run and their members, as its files give them. */
public final class Roster {
  private final Membership membership;
  private final Users users;
  private final int rankingLength;
  private final List<Md5> keys;
  private final long[] digests;
  private final List<IntList> members;
  private final Map<Integer, DatedMembers> dated;

  /** What the files say of one group. */
  final class Entry implements MemberHistory.Listed {
    private final int number;

    private Entry(int number) {
      this.number = number;
    }

    Group group() {
      return groups().get(number);
    }

    long digest() {
      return digests[number];
    }

    int rankingLength() {
      return rankingLength;
    }

    @Override
    public Map<String, User> members() {
      return unpackMembers(packMembers(number));
    }

    @Override
    public Timeline<MemberRole> roles(String serial) {
      return membership.rolesOf(serial, number);
    }

    @Override
    public Timeline<User> users(String serial) {
      return users.timeline(serial);
    }

    /** That of a group which has had no members before a day. */
    MemberHistory historyFrom(int day) {
      MemberHistory none = new MemberHistory(day, Map.of());
      return dated.containsKey(number) ? none.updated(day, Map.of(), this).history() : none;
    }
  }

  /** Numbers the groups by their keys, so that reducers give rows in the order of the table. */
  public Roster(Membership given, Users users, int rankingLength) {
    membership = inTableOrder(given);
    this.users = users;
    this.rankingLength = rankingLength;
    dated = DatedMembers.of(membership, users);
    List<Group> groups = membership.groups();
    keys = groups.stream().map(Roster::keyOf).toList();
    digests =
        groups.stream()
            .mapToLong(group -> Md5.of(group.zone() + " " + rankingLength).low())
            .toArray();
    members = groups.stream().<IntList>map(group -> new IntArrayList(group.members())).toList();
    for (int number = 0; number < membership.serials().size(); number++) {
      String serial = membership.serials().get(number);
      User user = users.of(serial);
      long member = Md5.of(serial + '\0' + user.key() + '\0' + user.name()).low();
      for (int group : membership.groupsOf(serial)) {
        Timeline<Member> own =
            dated.containsKey(group) ? dated.get(group).timelines().get(serial) : null;
        digests[group] +=
            own == null
                ? member
                : Md5.of(
                        HexFormat.of()
                            .formatHex(
                                MemberPacking.pack(Map.of(serial, own), new Packer())
                                    .toByteArray()))
                    .low();
        members.get(group).add(number);
      }
    }
  }

  /** What stands for a group in the keys of its rows. */
  public static Md5 keyOf(Group group) {
    return Md5.of(group.key() + group.areaKey());
  }

  private static Membership inTableOrder(Membership membership) {
    Map<Group, Md5> keys = new HashMap<>();
    Map<Md5, Group> owners = new HashMap<>();
    for (Group group : membership.groups()) {
      Md5 key = keyOf(group);
      keys.put(group, key);
      Group other = owners.put(key, group);
      if (other != null) {
        throw new BadInputException(
            "The groups "
                + BadInputException.quote(other.key())
                + " and "
                + BadInputException.quote(group.key())
                + " would share their rows, since each key joined with its area key gives the same"
                + " text. Change one of the keys.");
      }
    }
    return membership.sortedBy(Comparator.comparing(group -> requireNonNull(keys.get(group))));
  }

  public Membership membership() {
    return membership;
  }

  public List<Group> groups() {
    return membership.groups();
  }

  public Users users() {
    return users;
  }

  public int rankingLength() {
    return rankingLength;
  }

  public List<Md5> keys() {
    return keys;
  }

  public List<ZoneId> zones() {
    return groups().stream().map(Group::zone).distinct().toList();
  }

  int[] groupsIn(ZoneId zone) {
    return IntStream.range(0, keys.size())
        .filter(group -> groups().get(group).zone().equals(zone))
        .toArray();
  }

  Entry entry(int group) {
    return new Entry(group);
  }

  /** Each group's members over time, given their histories. Groups of plain members have none. */
  public Map<Integer, DatedMembers> dated(Map<Integer, MemberHistory> histories) {
    Map<Integer, DatedMembers> found = new HashMap<>();
    histories.forEach(
        (group, history) -> {
          if (!history.equals(MemberHistory.NONE)) {
            found.put(
                group,
                history.dated(
                    serial -> IntArrayList.wrap(membership.groupsOf(serial)).contains((int) group),
                    members.get(group).size()));
          }
        });
    return found;
  }

  /**
   * It changes with the group's members, their days and users, its zone and the length of rankings.
   */
  long digest(int group) {
    return digests[group];
  }

  /** A group's members with their users, in the form that is stored. */
  byte[] packMembers(int group) {
    Map<String, User> own = new LinkedHashMap<>();
    for (int number : members.get(group)) {
      String serial = membership.serials().get(number);
      own.put(serial, users.of(serial));
    }
    return packMembers(own);
  }

  public static byte[] packMembers(Map<String, User> members) {
    Packer out = new Packer();
    members.forEach((serial, user) -> out.text(serial).text(user.key()).text(user.name()));
    return out.toByteArray();
  }

  public static Map<String, User> unpackMembers(byte[] packed) {
    Map<String, User> members = new HashMap<>();
    for (Unpacker in = new Unpacker(packed); in.hasMore(); ) {
      members.put(in.text(), new User(in.text(), in.text()));
    }
    return members;
  }
}
