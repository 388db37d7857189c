package io.meterflow.results.report;

import io.meterflow.meters.Group;
import io.meterflow.meters.Users;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.settings.Parsers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The groups on the page: the largest, as many as fit. */
public final class ReportGroups {
  private static final int BYTES = 3_600_000;

  private final List<Group> groups;
  private final List<Integer> candidates;
  private final Users users;
  private final Share shown = new Share(BYTES);

  /** The place on the page of each group that has one, by the group's number. */
  private final Map<Integer, Integer> places = new HashMap<>();

  /** Rankings refer to meters by number. Each is spelled out by the first group that ranks it. */
  private final Map<String, Integer> meters = new HashMap<>();

  private Map<String, Object> open = new HashMap<>();
  private List<Object> newMeters = new ArrayList<>();
  private int candidate = -1;

  ReportGroups(List<Group> groups, Users users) {
    this.groups = groups;
    this.users = users;
    candidates = Excerpts.candidates(groups);
  }

  /** Adds one of the {@link Excerpts}, and returns whether there may be room for more. */
  public boolean add(Unpacker excerpt) throws IOException {
    int next = excerpt.smallCount();
    if (next != candidate) {
      finish();
      candidate = next;
    }
    if (shown.overflowed()) {
      return false;
    }
    Excerpts.Kind kind = Excerpts.Kind.values()[excerpt.smallCount()];
    List<Object> series = new ArrayList<>();
    while (excerpt.hasMore()) {
      series.add(series(excerpt));
    }
    open.put(Parsers.spelling(kind), series);
    return true;
  }

  /** One granularity, in columns. Each bucket is given as its distance from the one before. */
  private Map<String, Object> series(Unpacker in) {
    boolean cut = in.flag();
    List<Long> steps = new ArrayList<>();
    List<List<Double>> columns =
        Stream.<List<Double>>generate(ArrayList::new).limit(Excerpts.VALUES).toList();
    Map<Long, Object> rankings = new LinkedHashMap<>();
    long previous = 0;
    for (int left = in.smallCount(); left > 0; left--) {
      long bucket = in.signed();
      steps.add(bucket - previous);
      previous = bucket;
      for (List<Double> column : columns) {
        column.add(in.real());
      }
      if (in.flag()) {
        rankings.put(bucket, List.of(ranking(in), ranking(in)));
      }
    }
    return Map.of("cut", cut, "steps", steps, "columns", columns, "rankings", rankings);
  }

  /** Each meter's number, and after it its total. */
  private List<Object> ranking(Unpacker in) {
    List<Object> ranking = new ArrayList<>();
    for (Excerpts.Rank rank : in.list(Excerpts::unpackRank)) {
      Integer known = meters.putIfAbsent(rank.serial(), meters.size());
      if (known == null) {
        String name = rank.name().isEmpty() ? users.of(rank.serial()).name() : rank.name();
        newMeters.add(List.of(PageJson.clip(rank.serial()), PageJson.clip(name)));
      }
      ranking.add(known == null ? meters.size() - 1 : known);
      ranking.add(rank.total());
    }
    return ranking;
  }

  void finish() throws IOException {
    if (open.containsKey("totals")) {
      Group group = groups.get(candidates.get(candidate));
      open.putAll(
          Map.of(
              "type",
              group.type().name(),
              "key",
              PageJson.clip(group.key()),
              "area",
              PageJson.clip(group.areaKey()),
              "zone",
              group.zone().getId(),
              "members",
              group.members(),
              "meters",
              newMeters));
      if (shown.offer(open)) {
        places.put(candidates.get(candidate), places.size());
      }
    }
    open = new HashMap<>();
    newMeters = new ArrayList<>();
  }

  /** A group's place on the page, or -1. */
  int placeOf(int group) {
    return places.getOrDefault(group, -1);
  }

  /** A meter's number in the rankings, or -1. */
  int numberOf(String serial) {
    return meters.getOrDefault(serial, -1);
  }

  List<PageJson.Raw> items() {
    return shown.items();
  }

  /** Whether a group may be missing for want of room, and not of rows. */
  boolean isFull() {
    return shown.overflowed() || candidates.size() < groups.size();
  }
}
