package io.meterflow.tables.store;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.Md5;
import io.meterflow.engine.plan.GroupState;
import io.meterflow.engine.plan.MemberHistory;
import io.meterflow.engine.plan.Roster;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Member;
import io.meterflow.meters.MemberRole;
import io.meterflow.meters.Timeline;
import io.meterflow.meters.User;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Who belonged to each group of one table of aggregates, as the store remembers it. */
public final class StoredMembers {
  private final GroupStates rows;
  private final Map<Md5, GroupState> states;

  public StoredMembers(GroupStates rows) throws IOException {
    this.rows = rows;
    states = rows.load();
  }

  public Map<Md5, GroupState> states() {
    return states;
  }

  private Map<String, User> listed(Md5 group) throws IOException {
    return rows.members(group).map(Roster::unpackMembers).orElseGet(HashMap::new);
  }

  /** Every member that a group has ever had. */
  public Map<String, Timeline<Member>> of(Md5 group) throws IOException {
    MemberHistory history = requireNonNull(states.get(group)).members().history();
    Map<String, Timeline<Member>> all = new HashMap<>();
    listed(group)
        .forEach(
            (point, user) ->
                all.put(
                    point,
                    Timeline.of(
                        history.firstDay(), DaySet.LAST, new Member(MemberRole.CUSTOMER, user))));
    all.putAll(history.timelines());
    return all;
  }

  /** Gives some points other names and no users, and takes some other users away. */
  public void rename(Map<String, String> names, Predicate<User> erased, long stamp)
      throws IOException {
    BiFunction<String, User, User> left =
        (point, user) -> names.containsKey(point) || erased.test(user) ? User.NONE : user;
    for (Map.Entry<Md5, GroupState> group : states.entrySet()) {
      GroupState state = group.getValue();
      GroupState.Members was = state.members();
      Map<String, User> before = listed(group.getKey());
      Map<String, User> listed = new HashMap<>();
      before.forEach(
          (point, user) -> listed.put(names.getOrDefault(point, point), left.apply(point, user)));
      Map<String, Timeline<Member>> timelines = new HashMap<>();
      was.history()
          .timelines()
          .forEach(
              (point, own) ->
                  timelines.put(
                      names.getOrDefault(point, point),
                      own.map(
                          member -> new Member(member.role(), left.apply(point, member.user())))));
      if (!listed.equals(before) || !timelines.equals(was.history().timelines())) {
        GroupState.Members members =
            new GroupState.Members(
                was.digest(),
                was.rankingLength(),
                new MemberHistory(was.history().firstDay(), timelines),
                was.mixedUntil());
        rows.save(
            Map.of(
                group.getKey(),
                new GroupState(
                    state.name(), state.zone(), state.latestDay(), members, state.progress())),
            Map.of(group.getKey(), Roster.packMembers(listed)),
            stamp);
      }
    }
  }
}
