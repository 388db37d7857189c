package io.meterflow.engine.plan;

import static java.util.Objects.requireNonNull;

import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Stint;
import io.meterflow.meters.User;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * How a group's members differed in the past from those that it has now.
 *
 * @param firstDay before this day it had none
 * @param changes in order of day
 */
public record MemberHistory(int firstDay, List<Change> changes) {
  public static final MemberHistory NONE = new MemberHistory(DaySet.FIRST, List.of());

  /**
   * A meter joined, left or got another user at the start of a day.
   *
   * @param before its user until then; empty if it was no member
   */
  public record Change(int day, String serial, Optional<User> before) {}

  /** The history once other members have taken the place of the present ones, from a day on. */
  MemberHistory replacedFrom(int day, Map<String, User> present, Map<String, User> others) {
    if (day <= firstDay) {
      return new MemberHistory(day, List.of());
    }
    List<Change> kept = new ArrayList<>();
    SortedMap<String, Optional<User>> onTheEve = new TreeMap<>();
    for (Change change : changes) {
      if (change.day < day) {
        kept.add(change);
      } else {
        onTheEve.putIfAbsent(change.serial, change.before);
      }
    }
    present.forEach((serial, user) -> onTheEve.putIfAbsent(serial, Optional.of(user)));
    others.keySet().forEach(serial -> onTheEve.putIfAbsent(serial, Optional.empty()));
    onTheEve.forEach(
        (serial, user) -> {
          if (!user.equals(Optional.ofNullable(others.get(serial)))) {
            kept.add(new Change(day, serial, user));
          }
        });
    return new MemberHistory(firstDay, kept);
  }

  /** The days of each member, given which meters, and how many, belong now. */
  DatedMembers dated(Predicate<String> belongsNow, int members) {
    Map<String, List<Stint>> stints = new HashMap<>();
    Map<String, Integer> since = new HashMap<>();
    for (Change change : changes) {
      List<Stint> own = stints.computeIfAbsent(change.serial, absent -> new ArrayList<>(2));
      if (change.before.isPresent()) {
        own.add(
            new Stint(since.getOrDefault(change.serial, firstDay), change.day - 1, change.before));
      }
      since.put(change.serial, change.day);
    }
    since.keySet().removeIf(belongsNow.negate());
    since.forEach(
        (serial, day) ->
            requireNonNull(stints.get(serial)).add(new Stint(day, DaySet.LAST, Optional.empty())));
    return new DatedMembers(firstDay, members - since.size(), stints);
  }

  Packer pack(Packer out) {
    return out.signed(firstDay)
        .list(
            changes,
            (change, packer) -> pack(change.before, packer.signed(change.day).text(change.serial)));
  }

  static MemberHistory unpack(Unpacker in) {
    return new MemberHistory(
        (int) in.signed(),
        in.list(change -> new Change((int) change.signed(), change.text(), user(change))));
  }

  static void pack(Optional<User> user, Packer out) {
    out.flag(user.isPresent());
    user.ifPresent(known -> out.text(known.key()).text(known.name()));
  }

  static Optional<User> user(Unpacker in) {
    return in.flag() ? Optional.of(new User(in.text(), in.text())) : Optional.empty();
  }
}
