package io.meterflow.readings.members;

import io.meterflow.meters.Group;
import io.meterflow.readings.text.Names;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The names that a groups file gives its groups. One line of a group is enough. */
final class GroupNames {
  static final Set<String> COLUMN = Names.setOf("name groupname");

  private final Map<String, String> byGroup = new HashMap<>();
  private String conflict = "";

  void add(Group group, String name, long line) {
    if (name.isEmpty() || !conflict.isEmpty()) {
      return;
    }
    String tidy = StringUtils.normalizeSpace(Names.composed(name));
    String earlier = byGroup.putIfAbsent(group.id(), tidy);
    if (earlier != null && !earlier.equalsIgnoreCase(tidy)) {
      conflict =
          ", line "
              + line
              + ": the group "
              + BadInputException.quote((group.key() + " " + group.areaKey()).strip())
              + " has another name than on an earlier line";
    }
  }

  /** None if a group has two, since the column may then hold the names of customers. */
  Map<String, String> agreed(TextFile file, Console console) {
    if (conflict.isEmpty()) {
      return byGroup;
    }
    console.warn(
        file.name() + conflict + ", so the report uses no names. Give each group one name.");
    return Map.of();
  }
}
