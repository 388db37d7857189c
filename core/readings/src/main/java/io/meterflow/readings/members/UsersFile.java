package io.meterflow.readings.members;

import io.meterflow.meters.DaySet;
import io.meterflow.meters.GroupType;
import io.meterflow.meters.Keys;
import io.meterflow.meters.Timeline;
import io.meterflow.meters.User;
import io.meterflow.meters.Users;
import io.meterflow.readings.text.Names;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;

/** Reads the file that says who is behind each meter. */
final class UsersFile {
  private static final String EXPECTED = "serial;user key;username;first name;last name";
  private static final List<Set<String>> NAMES =
      List.of(
          MemberLines.MEMBER,
          Names.setOf("userkey key userid"),
          Names.setOf("username user login email"),
          MemberLines.FROM,
          MemberLines.TO);

  private static final int STANDARD_FIELDS = 3;

  private final Users users = new Users();
  private final List<String> reassigned = new ArrayList<>();
  private final CellValues cells;

  private UsersFile(CellValues cells) {
    this.cells = cells;
  }

  static Users read(TextFile file, Configuration conf, Console console) {
    UsersFile read =
        CellValues.read(
            file,
            cells -> {
              UsersFile own = new UsersFile(cells);
              MemberLines lines =
                  new MemberLines(file, EXPECTED, NAMES, STANDARD_FIELDS, line -> false)
                      .checking(CellValues::refuseTerms);
              lines.read(conf, STANDARD_FIELDS, UsersFile::isOfAUser, own::add);
              if (lines.hadOnlyTitles()) {
                throw new BadInputException(
                    file.name() + " has too few fields. A line must be " + EXPECTED + ".");
              }
              return own;
            });
    if (read.users.isEmpty()) {
      console.warn(
          file.name() + " has no line of " + EXPECTED + ", so the rankings name no users.");
    }
    if (!read.reassigned.isEmpty()) {
      console.warn(
          file.name()
              + " gives a meter a second user, who replaces the first: "
              + Words.some(read.reassigned, read.reassigned.size(), 3)
              + ".");
    }
    return read.users;
  }

  /** Tells a user who has only a key, or only a name, from a title of two cells. */
  private static boolean isOfAUser(String[] fields) {
    return Keys.isUuid(fields[1])
        || (!(fields[1] + fields[2]).isEmpty()
            && StringUtils.containsAny(fields[0], "0123456789")
            && !StringUtils.containsWhitespace(fields[0])
            && !CellValues.isDay(fields[0]));
  }

  private void add(String[] fields, long line) {
    if (fields[0].isEmpty() || (users.isEmpty() && GroupType.named(fields[0]).isPresent())) {
      throw new IllegalArgumentException(
          (fields[0].isEmpty() ? "the serial is empty" : "this looks like a groups file")
              + ". A line must be "
              + EXPECTED);
    }
    String serial = Names.composed(fields[0]);
    User user = new User(Keys.normalize(fields[1]), fields[2]);
    if (!fields[3].isEmpty() || !fields[4].isEmpty() || users.dated().contains(serial)) {
      addDated(serial, cells.days(fields[3], fields[4], user));
    } else {
      String earlierKey = users.of(serial).key();
      if (users.assign(serial, user)) {
        reassigned.add(fields[0] + " on line " + line);
        if (!earlierKey.equals(user.key())) {
          users.contest(serial);
        }
      }
    }
  }

  /** A user with no last day stays until the next one comes. */
  private void addDated(String serial, Timeline.Stretch<User> next) {
    Timeline<User> added = Timeline.of(List.of(next));
    Timeline<User> known = Timeline.empty();
    for (Timeline.Stretch<User> other : users.timeline(serial).stretches()) {
      if (other.value().equals(User.NONE)) {
        continue;
      }
      Timeline<User> own = Timeline.of(List.of(other));
      if (other.overlaps(next.firstDay(), next.lastDay()) && !other.value().equals(next.value())) {
        if (givesWay(other, next)) {
          own = own.within(DaySet.FIRST, next.firstDay() - 1);
        } else if (givesWay(next, other)) {
          added = added.within(DaySet.FIRST, other.firstDay() - 1);
        } else {
          throw new IllegalArgumentException(
              "an earlier line gives the meter "
                  + BadInputException.quote(serial)
                  + " another user on some of those days. Days are included at both ends");
        }
      }
      known = known.or(own);
    }
    users.assign(serial, known.or(added));
  }

  private static boolean givesWay(Timeline.Stretch<User> earlier, Timeline.Stretch<User> later) {
    return earlier.lastDay() == DaySet.LAST && earlier.firstDay() < later.firstDay();
  }
}
