package io.meterflow.pipeline.erasure;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.Md5;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Member;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Span;
import io.meterflow.meters.Timeline;
import io.meterflow.meters.User;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.points.Installations;
import io.meterflow.readings.members.MasterData;
import io.meterflow.runtime.BadInputException;
import io.meterflow.tables.store.StoreRemover;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Finds the points and days that a serial or a user's key stands for. */
final class SubjectFinder {
  private final List<StoredData> datasets;
  private final Installations meters;
  private final ZoneId zone;

  /** Each point's users, as the store remembers them, and else as the users file has them. */
  private final Map<String, Timeline<User>> users = new TreeMap<>();

  /** Every user that any group or file gives each point. */
  private final Map<String, Set<User>> anyUsers = new TreeMap<>();

  SubjectFinder(List<StoredData> datasets, MasterData files, ZoneId zone) throws IOException {
    this.datasets = datasets;
    this.zone = zone;
    meters = datasets.get(0).store.metersFile();
    for (StoredData data : datasets) {
      data.forEachMember((group, own, point, days) -> add(point, days.map(Member::user)));
    }
    Stream.concat(
            files.users().serials().stream(),
            files.groups().stream().flatMap(groups -> groups.serials().stream()))
        .forEach(point -> add(point, files.users().timeline(point)));
  }

  private void add(String point, Timeline<User> own) {
    users.merge(point, own, (known, more) -> known.equals(more) ? known : known.or(more));
    own.stretches()
        .forEach(
            stretch ->
                anyUsers.computeIfAbsent(point, any -> new HashSet<>(2)).add(stretch.value()));
  }

  Subject ofSerial(String serial) throws IOException {
    if (meters.serialsAt(serial).isEmpty()) {
      throw new BadInputException(
          "The meter %s is totalled as the supply point %s. Erase that point, which takes every meter that has stood there."
              .formatted(
                  BadInputException.quote(serial),
                  BadInputException.quote(meters.pointsOf(serial).get(0))));
    }
    boolean known = users.containsKey(serial) || meters.points().contains(serial);
    for (StoredData data : datasets) {
      known |=
          data.cells.has(Md5.of(serial)) || !data.cells.removals().of(Md5.of(serial)).isEmpty();
    }
    if (!known || serial.startsWith(Membership.PLACEHOLDER)) {
      throw new BadInputException(
          "Neither the tables nor the member files know the meter "
              + BadInputException.quote(serial)
              + ". Check its spelling. Nothing was erased.");
    }
    return new Subject("", Set.of(), List.of(point(serial, DaySet.always(), true)));
  }

  Subject ofUser(String key) throws IOException, InterruptedException {
    List<Subject.Point> points = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Map.Entry<String, Set<User>> point : anyUsers.entrySet()) {
      List<User> own = point.getValue().stream().filter(user -> user.key().equals(key)).toList();
      if (!own.isEmpty() && !key.isEmpty()) {
        own.forEach(user -> names.add(user.name()));
        DaySet days = requireNonNull(users.get(point.getKey())).days(own::contains);
        Subject.Point part = point(point.getKey(), days, false);
        boolean alone =
            point.getValue().stream()
                .allMatch(user -> own.contains(user) || user.equals(User.NONE));
        points.add(
            alone && !days.isEmpty() && takesAll(part)
                ? point(point.getKey(), DaySet.always(), true)
                : part);
      }
    }
    if (points.isEmpty()) {
      throw new BadInputException(
          "Neither the tables nor the users file know the user key "
              + BadInputException.quote(key)
              + ". Check its spelling. Nothing was erased.");
    }
    return new Subject(key, names, points);
  }

  /** Whether the point would have no reading and no frozen total left. */
  private boolean takesAll(Subject.Point part) throws IOException, InterruptedException {
    StoredData data = datasets.get(0);
    Subject.Point whole = point(part.name(), DaySet.always(), true);
    for (String serial : whole.times().keySet()) {
      if (data.removal(part, serial).times().size() < data.removal(whole, serial).times().size()) {
        return false;
      }
    }
    return StoreRemover.frozenTotals(data.store, zone, Md5.of(part.name()))
        .days()
        .without(part.days())
        .isEmpty();
  }

  private Subject.Point point(String name, DaySet days, boolean whole) {
    List<Span> spans = new ArrayList<>();
    // The outermost days stand for all time.
    days.forEachRange(
        (first, last) ->
            spans.add(
                new Span(
                    first == DaySet.FIRST
                        ? Span.ALWAYS.start()
                        : new ZoneClock(zone).startOf(first),
                    last == DaySet.LAST ? Span.ALWAYS.end() : new ZoneClock(zone).endOf(last))));
    Map<String, List<Span>> times = new HashMap<>(Map.of(name, spans));
    for (String serial : meters.serialsAt(name)) {
      times.put(
          serial,
          meters.pointsOf(serial).size() == 1
              ? spans
              : meters.ofSerial(serial).stream()
                  .filter(row -> row.point().equals(name))
                  .flatMap(row -> spans.stream().map(row.period()::and))
                  .toList());
    }
    return new Subject.Point(
        name,
        whole ? Membership.PLACEHOLDER + UUID.randomUUID().toString().substring(0, 8) : "",
        days,
        times);
  }
}
