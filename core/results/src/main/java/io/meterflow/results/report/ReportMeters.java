package io.meterflow.results.report;

import io.meterflow.meters.DayRange;
import io.meterflow.meters.Group;
import io.meterflow.meters.Span;
import io.meterflow.meters.Unit;
import io.meterflow.meters.Users;
import io.meterflow.meters.pass.Rules;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.settings.Settings;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The meters that have a view on the page, and the command that shows any other. */
public final class ReportMeters {
  /** The settings that say where readings are, and what becomes of them. */
  private static final Pattern FOR_COMMAND =
      Pattern.compile(
          "input\\..*|meterflow\\.(unit|booking|estimate\\.method|table\\.readings)"
              + "|daiad\\.hbase\\.(table\\.input|column-family|data\\.partitions)");

  private final Users users;
  private final ReportGroups groups;
  private final DayRange days;
  private final List<Share.Item> withDays = new ArrayList<>();
  private final List<Share.Item> withHours = new ArrayList<>();
  private final Map<String, Object> facts = new HashMap<>();
  private long latestReading = Span.PLAUSIBLE.start();

  ReportMeters(Users users, ReportGroups groups, DayRange days) {
    this.users = users;
    this.groups = groups;
    this.days = days;
  }

  /**
   * Tells how the readings were totalled, and the time from the first of them to the last.
   *
   * @param options those with which {@code meterflow meter} finds the same readings
   */
  public void describe(Rules rules, Span known, List<String> options, Settings settings) {
    List<String> words = new ArrayList<>();
    settings
        .given()
        .forEach(
            (key, value) -> {
              if (FOR_COMMAND.matcher(key).matches()) {
                words.add(key + "=" + value);
              }
            });
    Map<String, List<Long>> byZone = new HashMap<>();
    for (Group group : groups.byPlace()) {
      ZoneId zone = group.zone();
      byZone.computeIfAbsent(
          zone.getId(),
          id -> List.of(PageJson.local(known.start(), zone), PageJson.local(known.end(), zone)));
    }
    // A page is sent on, and the address of a file may hold a password.
    facts.put(
        "options", options.stream().map(word -> word.replaceFirst("://[^/]*@", "://")).toList());
    latestReading = known.end();
    facts.put("settings", words);
    facts.put("known", byZone);
    facts.put("spreads", rules.spreads());
    facts.put("unit", Unit.symbolOf(rules.unit()));
  }

  /** The time up to which an open alert has lasted. */
  long now(ZoneId zone) {
    return Math.min(latestReading, Span.of(days, zone).end());
  }

  /**
   * Adds a packed {@link MeterSketch}. Meters come in order of importance, once it is described.
   */
  public void add(String serial, byte[] sketch) {
    Unpacker in = new Unpacker(sketch);
    ZoneId zone = ZoneId.of(in.text());
    int lastDay = Span.utcDayOf(PageJson.local(now(zone) - 1, zone));
    withDays.add(
        () ->
            Map.of(
                "serial", serial,
                "user", PageJson.clip(users.timeline(serial).on(lastDay).orElseThrow().name()),
                "places", groups.placesOf(serial, lastDay),
                "sketch", MeterSketch.content(in, zone)));
    withHours.add(() -> Map.of("serial", serial, "hours", Figures.content(in, zone)));
  }

  /** All days come before any hours, which follow them in each packed sketch too. */
  Stream<Share.Item> items() {
    return Stream.concat(withDays.stream(), withHours.stream());
  }

  /** Empty until it is described. */
  Map<String, Object> facts() {
    return facts;
  }
}
