package io.meterflow.readings.members;

import static java.util.stream.Collectors.joining;

import io.meterflow.meters.Group;
import io.meterflow.meters.GroupType;
import io.meterflow.meters.Keys;
import io.meterflow.meters.MemberRole;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Timeline;
import io.meterflow.meters.Zones;
import io.meterflow.readings.text.Limits;
import io.meterflow.readings.text.Names;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Parsers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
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
          MemberLines.MEMBER,
          Names.setOf("timezone zone tz"),
          MemberLines.FROM,
          MemberLines.TO,
          Names.setOf("role"));

  private static final int STANDARD_FIELDS = 5;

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

  private final Terms terms = new Terms();
  private final GroupNames names = new GroupNames();
  private final CellValues cells;

  private GroupsFile(CellValues cells) {
    this.cells = cells;
  }

  static Membership read(TextFile file, Configuration conf, Console console) {
    GroupsFile groups = CellValues.read(file, cells -> read(file, cells, conf));
    return groups.membership().named(groups.names.agreed(file, console));
  }

  private static GroupsFile read(TextFile file, CellValues cells, Configuration conf) {
    GroupsFile groups = new GroupsFile(cells);
    new MemberLines(
            file,
            EXPECTED,
            NAMES,
            STANDARD_FIELDS,
            line -> line.stream().noneMatch(GroupsFile::isOfAGroup))
        .labelled(GroupNames.COLUMN)
        .checking(CellValues::refuseTerms)
        .read(conf, STANDARD_FIELDS, fields -> GroupType.named(fields[0]).isPresent(), groups::add);
    if (groups.byIdentity.isEmpty()) {
      throw new BadInputException(
          file.name() + " has no groups. Each line must be " + EXPECTED + ".");
    }
    return groups;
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
    names.add(draft.group, fields[8], line);
    String serial = Names.composed(fields[3]);
    if (serial.isEmpty() || serial.length() > Limits.SERIAL) {
      throw new IllegalArgumentException(
          "the serial must have 1 to " + Limits.SERIAL + " characters. A line must be " + EXPECTED);
    }
    int[] known = draftsBySerial.getOrDefault(serial, IntArrays.EMPTY_ARRAY);
    boolean listed = IntArrayList.wrap(known).contains(draft.number);
    if (!fields[5].isEmpty() || !fields[6].isEmpty() || !fields[7].isEmpty() || terms.has(serial)) {
      terms.add(serial, draft.number, listed, cells.days(fields[5], fields[6], role(fields[7])));
    }
    if (!listed) {
      int[] extended = Arrays.copyOf(known, known.length + 1);
      extended[known.length] = draft.number;
      draftsBySerial.put(serial, extended);
    }
  }

  private static Optional<MemberRole> role(String text) {
    try {
      return Optional.of(text)
          .filter(given -> !given.isEmpty())
          .map(Parsers.choice(MemberRole.class));
    } catch (IllegalArgumentException unknown) {
      throw new IllegalArgumentException(
          "unknown role " + BadInputException.quote(text) + ". Use customer, inflow or outflow",
          unknown);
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
    List<Group> drafts =
        byIdentity.values().stream()
            .sorted(Comparator.comparingInt(Draft::number))
            .map(Draft::group)
            .toList();
    int[] customers = new int[drafts.size()];
    Map<String, Map<String, Timeline<MemberRole>>> rolesBySerial = new HashMap<>();
    draftsBySerial.forEach(
        (serial, groups) -> {
          Map<Integer, Timeline<MemberRole>> roles =
              terms.has(serial) ? terms.of(serial, groups) : Map.of();
          for (int group : groups) {
            Timeline<MemberRole> own = roles.get(group);
            if (own != null) {
              rolesBySerial
                  .computeIfAbsent(serial, any -> new HashMap<>(2))
                  .put(drafts.get(group).id(), own);
            }
            customers[group] +=
                own != null && own.days(MemberRole.CUSTOMER::equals).isEmpty() ? 0 : 1;
          }
        });
    List<Group> groups =
        IntStream.range(0, customers.length)
            .mapToObj(at -> drafts.get(at).withMembers(customers[at]))
            .toList();
    return Membership.of(groups, draftsBySerial).on(rolesBySerial).sortedBy(Group.OUTPUT_ORDER);
  }
}
