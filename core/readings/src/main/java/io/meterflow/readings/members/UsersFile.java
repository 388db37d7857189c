package io.meterflow.readings.members;

import io.meterflow.meters.GroupType;
import io.meterflow.meters.Keys;
import io.meterflow.meters.User;
import io.meterflow.meters.Users;
import io.meterflow.readings.text.Names;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** Reads the file that says who is behind each meter. */
final class UsersFile {
  private static final String EXPECTED = "serial;user key;username;first name;last name";
  private static final List<Set<String>> NAMES =
      List.of(
          Names.setOf("serial serialnumber meter meterid meterserial"),
          Names.setOf("userkey key userid"),
          Names.setOf("username user login email"));

  private UsersFile() {}

  static Users read(TextFile file, Configuration conf, Console console) {
    Users users = new Users();
    List<String> reassigned = new ArrayList<>();
    new MemberLines(file, EXPECTED, NAMES, line -> false)
        .read(
            conf,
            NAMES.size(),
            fields -> Keys.isUuid(fields[1]),
            (fields, line) -> {
              if (fields[0].isEmpty()
                  || (users.isEmpty() && GroupType.named(fields[0]).isPresent())) {
                throw new IllegalArgumentException(
                    (fields[0].isEmpty() ? "the serial is empty" : "this looks like a groups file")
                        + ". A line must be "
                        + EXPECTED);
              }
              if (users.assign(
                  Names.composed(fields[0]), new User(Keys.normalize(fields[1]), fields[2]))) {
                reassigned.add(fields[0] + " on line " + line);
              }
            });
    if (users.isEmpty()) {
      console.warn(
          file.name() + " has no line of " + EXPECTED + ", so the rankings name no users.");
    }
    if (!reassigned.isEmpty()) {
      console.warn(
          file.name()
              + " gives a meter a second user, who replaces the first: "
              + Words.some(reassigned, reassigned.size(), 3)
              + ".");
    }
    return users;
  }
}
