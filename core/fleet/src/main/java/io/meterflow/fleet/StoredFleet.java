package io.meterflow.fleet;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.Md5;
import io.meterflow.engine.plan.GroupState;
import io.meterflow.engine.plan.MemberHistory;
import io.meterflow.engine.plan.Roster;
import io.meterflow.engine.plan.Version;
import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.Member;
import io.meterflow.meters.MemberRole;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Timeline;
import io.meterflow.meters.Units;
import io.meterflow.meters.User;
import io.meterflow.meters.Users;
import io.meterflow.meters.pass.Rules;
import io.meterflow.meters.points.Installations;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.members.MasterData;
import io.meterflow.readings.members.MasterFiles;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.readings.members.MetersUnit;
import io.meterflow.readings.members.RuleSettings;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.IndexRanges;
import io.meterflow.runtime.job.MapProgress;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.Tables;
import io.meterflow.tables.store.GroupStates;
import io.meterflow.tables.store.Store;
import io.meterflow.tables.store.StoreCells;
import io.meterflow.tables.store.StoreLedger;
import io.meterflow.tables.store.StoredRules;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/**
 * The readings in a store, as of its last commit. Nothing is ever overwritten there, so reading
 * them needs no lock.
 */
public final class StoredFleet implements Fleet {
  private static final long SMALLEST_SHARE = 20_000;
  private static final long LARGEST_SHARE = 4_000_000;

  private final Store store;
  private final StoreCells cells;
  private final Map<ZoneId, Version> versions;
  private final ZoneId zone;
  private final MasterData master;
  private final Rules rules;
  private final @Nullable Workspace workspace;

  /**
   * What is not given is as in the last aggregation.
   *
   * @param workspace null if it is to run no job
   */
  public StoredFleet(
      Tables tables,
      MasterFiles paths,
      Settings settings,
      @Nullable Workspace workspace,
      Console console)
      throws IOException, InterruptedException {
    this.workspace = workspace;
    store = Store.open(tables);
    if (store.isEmpty()) {
      throw new BadInputException(
          store.name()
              + " has no readings. Load them with 'meterflow ingest'. Those in "
              + tables.settings().byTime()
              + " reach it with the next 'meterflow aggregate --tables readings'.");
    }
    cells = new StoreCells(tables, store.commits());
    versions = StoreLedger.versions(tables);
    Configuration conf = tables.conf();
    MasterData members = MasterData.ofMembers(paths, settings, conf, console);
    zone = members.zone(settings).orElseGet(() -> storedZone(members));
    master =
        paths.meters().isPresent()
            ? members.withMeters(paths, Optional.of(zone), settings, conf)
            : members.with(store.metersFile());
    Rules stored =
        new StoredRules(store).find().filter(last -> !last.asDaiad()).orElse(Rules.DEFAULT);
    Units units =
        store.commits().units().choosing(InputSettings.chosenUnit(settings).or(stored::unit));
    rules =
        RuleSettings.read(settings, paths.holidays(), stored, conf)
            .in(MetersUnit.of(units, meters(), store.commits().meters()));
  }

  private ZoneId storedZone(MasterData members) {
    if (members.groups().isPresent() || versions.size() != 1) {
      throw new BadInputException(
          "The zone of the days is not known, since "
              + (members.groups().isEmpty() && versions.isEmpty()
                  ? "no aggregation has named one"
                  : "the groups have several")
              + ". Give it with --zone.");
    }
    return versions.keySet().iterator().next();
  }

  @Override
  public ZoneId zone() {
    return zone;
  }

  @Override
  public MasterData master() {
    return master;
  }

  @Override
  public Rules rules() {
    return rules;
  }

  public Installations meters() {
    return master.meters().orElseThrow();
  }

  public Store store() {
    return store;
  }

  public StoreCells cells() {
    return cells;
  }

  /** The last day on which silences are estimated. The last aggregation mostly knows it. */
  public int horizon() throws IOException, InterruptedException {
    Version known = versions.get(zone);
    return known != null && known.own() == store.commits().latest() && Rules.spreads(known.rules())
        ? known.horizon()
        : cells.horizon().horizon().lastDay(zone);
  }

  /** Also gives the users file the earlier users that runs with other files have stored. */
  @Override
  public Map<Integer, DatedMembers> dated() throws IOException {
    Map<Md5, GroupState> states = new GroupStates(store).load();
    Membership groups = master.membership(zone);
    Map<Integer, DatedMembers> dated = new HashMap<>(DatedMembers.of(groups, master.users()));
    for (int group = 0; group < groups.groups().size() && master.groups().isPresent(); group++) {
      GroupState state = states.get(Roster.keyOf(groups.groups().get(group)));
      if (state != null && !state.members().history().equals(MemberHistory.NONE)) {
        MemberHistory history = state.members().history();
        Map<String, Timeline<Member>> timelines = new HashMap<>();
        Optional.ofNullable(dated.get(group)).ifPresent(own -> timelines.putAll(own.timelines()));
        int number = group;
        history
            .timelines()
            .forEach(
                (serial, stored) -> {
                  if (groups.rolesOf(serial, number).equals(Timeline.always(MemberRole.CUSTOMER))) {
                    timelines.put(serial, stored);
                  }
                });
        dated.put(group, new DatedMembers(history.firstDay(), 0, timelines));
      }
    }
    addEarlierUsers(states.values(), master.users());
    return dated;
  }

  private static void addEarlierUsers(Collection<GroupState> states, Users users) {
    Map<String, Timeline<User>> stored = new HashMap<>();
    for (GroupState state : states) {
      state
          .members()
          .history()
          .timelines()
          .forEach((serial, own) -> stored.merge(serial, own.map(Member::user), Timeline::or));
    }
    stored.keySet().removeAll(users.dated());
    stored.forEach(
        (serial, own) -> {
          if (!users.isEmpty()
              && own.stretches().stream().map(Timeline.Stretch::value).distinct().count() > 1) {
            users.assign(serial, own.or(users.timeline(serial)));
          }
        });
  }

  @Override
  public Done forEachPoint(String name, Class<? extends PointTask.Factory> work, Setup setup)
      throws IOException, InterruptedException {
    Workspace scratch = requireNonNull(workspace);
    Path output = scratch.path(OwnedPaths.newName("points-"));
    Job job = TableRun.newJob(scratch, name, StoredFleet.class, MemberFiles.class, work);
    PointTasks.configure(job, work, zone, output);
    StorePlan.CACHED.attach(
        scratch,
        job,
        new StorePlan(store.tables().settings(), store.commits(), rules, meters(), horizon()));
    long meters = store.commits().meters();
    IndexRanges.configure(
        job,
        Md5.PREFIXES,
        Engine.tasksFor(
            job.getConfiguration(),
            meters * cells.storedDays().size(),
            SMALLEST_SHARE,
            LARGEST_SHARE));
    MapProgress.expect(job, meters);
    job.setMapperClass(StorePlan.PointMapper.class);
    job.setNumReduceTasks(0);
    setup.apply(job);
    scratch.run(job, "Reading");
    return new Done(output, rules);
  }

  @Override
  public List<String> report(OutputFolder folder) {
    return List.of("Read the readings in " + store.name() + ".");
  }
}
