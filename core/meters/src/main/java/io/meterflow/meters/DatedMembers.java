package io.meterflow.meters;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * When the members of a group belonged to it.
 *
 * @param firstDay the day from which those members count that have no stints of their own
 * @param undated the number of those members
 * @param stints those of every other member, past or present, in order
 */
public record DatedMembers(int firstDay, int undated, Map<String, List<Stint>> stints) {
  /** The days of a member, unless it has always belonged. */
  public Optional<DaySet> daysOf(String serial) {
    List<Stint> own = stints.get(serial);
    if (own == null) {
      return firstDay == DaySet.FIRST
          ? Optional.empty()
          : Optional.of(DaySet.of(firstDay, DaySet.LAST));
    }
    DaySet days = new DaySet();
    own.forEach(stint -> days.add(stint.firstDay(), stint.lastDay()));
    return Optional.of(days);
  }

  /** The number of meters that belonged on any of some days. */
  public int count(int first, int last) {
    int count = last >= firstDay ? undated : 0;
    for (List<Stint> own : stints.values()) {
      count += own.stream().anyMatch(stint -> stint.overlaps(first, last)) ? 1 : 0;
    }
    return count;
  }

  /** The user on a member's last day among some days, if that is not today's. */
  public Optional<User> user(String serial, int first, int last) {
    Optional<User> user = Optional.empty();
    for (Stint stint : stints.getOrDefault(serial, List.of())) {
      user = stint.overlaps(first, last) ? stint.user() : user;
    }
    return user;
  }
}
