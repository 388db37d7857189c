package io.meterflow.readings.members;

import static java.util.stream.Collectors.joining;

import io.meterflow.meters.Group;
import io.meterflow.meters.GroupType;
import io.meterflow.meters.Keys;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Zones;
import io.meterflow.readings.text.Limits;
import io.meterflow.readings.text.Names;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.BadInputException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Reads the file that says which meters are in which groups. */
final class GroupsFile {
  private static final String EXPECTED = "type;group key;area key;serial;time zone";
  private static final List<Set<String>> NAMES =
      List.of(
          Names.setOf("type grouptype kind"),
          Names.setOf("groupkey group groupid key"),
          Names.setOf("areakey area areaid"),
          Names.setOf("serial serialnumber meter meterid meterserial"),
          Names.setOf("timezone zone tz"));

  /** Made only for a file that has a title. */
  private static final class ZoneNames {
    static final Set<String> ALL = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    static {
      ALL.addAll(ZoneId.getAvailableZoneIds());
    }
  }

  private record Identity(String key, String areaKey) {}

  /** A group as its first line gave it. Later lines mostly spell its type and zone the same way. */
  private record Draft(int number, Group group, String typeText, String zoneText, long line) {}

  private final Map<Identity, Draft> byIdentity = new HashMap<>();
  private final Map<Identity, Draft> bySpelling = new HashMap<>();
  private final Map<String, int[]> draftsBySerial = new HashMap<>();

  private GroupsFile() {}

  static Membership read(TextFile file, Configuration conf) {
    GroupsFile groups = new GroupsFile();
    new MemberLines(file, EXPECTED, NAMES, line -> line.stream().noneMatch(GroupsFile::isOfAGroup))
        .read(conf, NAMES.size(), fields -> GroupType.named(fields[0]).isPresent(), groups::add);
    if (groups.byIdentity.isEmpty()) {
      throw new BadInputException(
          file.name() + " has no groups. Each line must be " + EXPECTED + ".");
    }
    return groups.membership();
  }

  private static boolean isOfAGroup(String field) {
    return GroupType.named(field).isPresent()
        || Keys.isUuid(field)
        || ZoneNames.ALL.contains(field);
  }

  private void add(String[] fields, long line) {
    Identity spelling = new Identity(fields[1], fields[2]);
    Draft draft = bySpelling.get(spelling);
    if (draft == null || !draft.typeText.equals(fields[0]) || !draft.zoneText.equals(fields[4])) {
      draft = define(fields, line);
      bySpelling.put(spelling, draft);
    }
    String serial = Names.composed(fields[3]);
    if (serial.isEmpty() || serial.length() > Limits.SERIAL) {
      throw new IllegalArgumentException(
          "the serial must have 1 to " + Limits.SERIAL + " characters. A line must be " + EXPECTED);
    }
    int[] known = draftsBySerial.getOrDefault(serial, IntArrays.EMPTY_ARRAY);
    if (!IntArrayList.wrap(known).contains(draft.number)) {
      int[] extended = Arrays.copyOf(known, known.length + 1);
      extended[known.length] = draft.number;
      draftsBySerial.put(serial, extended);
    }
  }

  private Draft define(String[] fields, long line) {
    GroupType type =
        GroupType.named(fields[0])
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "unknown group type "
                            + BadInputException.quote(fields[0])
                            + ". Use one of "
                            + Stream.of(GroupType.values()).map(Enum::name).collect(joining(", "))
                            + ", in a line of "
                            + EXPECTED));
    if (fields[1].isEmpty()) {
      throw new IllegalArgumentException("the group key is empty. A line must be " + EXPECTED);
    }
    Group group =
        new Group(
            type, Keys.normalize(fields[1]), Keys.normalize(fields[2]), Zones.parse(fields[4]), 0);
    int next = byIdentity.size();
    Draft first =
        byIdentity.computeIfAbsent(
            new Identity(group.key(), group.areaKey()),
            absent -> new Draft(next, group, fields[0], fields[4], line));
    boolean sameType = first.group.type() == type;
    if (!sameType || !first.group.zone().getRules().equals(group.zone().getRules())) {
      throw new IllegalArgumentException(
          "the group "
              + BadInputException.quote(group.key())
              + " has "
              + (sameType
                  ? "the zone " + group.zone() + " here and " + first.group.zone()
                  : "the type " + type + " here and " + first.group.type())
              + " on line "
              + first.line
              + ". Give it one "
              + (sameType ? "zone" : "type"));
    }
    return new Draft(first.number, first.group, fields[0], fields[4], first.line);
  }

  private Membership membership() {
    int[] members = new int[byIdentity.size()];
    for (int[] groups : draftsBySerial.values()) {
      for (int group : groups) {
        members[group]++;
      }
    }
    List<Group> groups =
        byIdentity.values().stream()
            .sorted(Comparator.comparingInt(Draft::number))
            .map(draft -> draft.group.withMembers(members[draft.number]))
            .toList();
    return Membership.of(groups, draftsBySerial).sortedBy(Group.OUTPUT_ORDER);
  }
}
