package io.meterflow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.engine.plan.Changes;
import io.meterflow.engine.plan.FrozenDays;
import io.meterflow.engine.plan.GroupState;
import io.meterflow.engine.plan.GroupWork;
import io.meterflow.engine.plan.MemberHistory;
import io.meterflow.engine.plan.Planner;
import io.meterflow.engine.plan.Request;
import io.meterflow.engine.plan.TotalsState;
import io.meterflow.engine.plan.Version;
import io.meterflow.engine.plan.ZonePlan;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Zones;
import io.meterflow.meters.pass.Rules;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The rows of the table of decisions in docs/tables.md. The expected values are model-labelled. */
class PlannerTest {
  private static final Version BASE = new Version(2, 0, 0, 0);
  private static final Version OLDER = new Version(1, 0, 0, 0);
  private static final int JANUARY = (int) LocalDate.of(2024, 1, 1).toEpochDay();
  private static final int LARGE = 0;
  private static final int SMALL = 1;
  private static final int OTHER = 2;

  private final DaySet known = DaySet.of(JANUARY - 400, JANUARY + 30);
  private final Map<Md5, DaySet> changed = new HashMap<>();
  private final SortedMap<Integer, GroupState> states = new TreeMap<>();
  private TotalsState totals = new TotalsState(BASE, new DaySet());
  private FrozenDays frozen = FrozenDays.none();
  private DaySet expired = new DaySet();
  private boolean listed = true;
  private DaySet silences = new DaySet();

  private static DaySet day(int ofJanuary) {
    return DaySet.of(JANUARY + ofJanuary - 1, JANUARY + ofJanuary - 1);
  }

  private void group(int number, Version version, DaySet due, DaySet unwritten) {
    states.put(
        number,
        new GroupState(
            "",
            Zones.UTC,
            JANUARY,
            new GroupState.Members(0, 10, MemberHistory.NONE, 0),
            new GroupState.Progress(version, 9, due, unwritten)));
  }

  @BeforeEach
  void makeGroups() {
    IntStream.of(LARGE, SMALL, OTHER)
        .forEach(number -> group(number, BASE, new DaySet(), new DaySet()));
  }

  /** Changes that many of 100 meters. They are in the large group and the small one. */
  private void change(int meters, DaySet days) {
    IntStream.range(0, meters)
        .forEach(meter -> changed.merge(Md5.of("M" + meter), days, DaySet::or));
  }

  private ZonePlan plan(DaySet asked, boolean asDaiad, boolean allowEmpty) {
    DaySet sinceBase = changed.values().stream().reduce(new DaySet(), DaySet::or);
    return Planner.plan(
        Zones.UTC,
        new Request(
            Optional.of(asked),
            asked.first(),
            asDaiad ? Rules.DAIAD : Rules.DEFAULT,
            false,
            allowEmpty,
            35),
        new Changes(
            known,
            expired,
            known.last(),
            version -> version.equals(BASE) ? sinceBase : sinceBase.or(day(2)),
            Optional.of(new Changes.ByMeter(changed, changed, silences)).filter(any -> listed)),
        totals,
        frozen,
        new Planner.Groups(
            states, group -> group == SMALL ? 20 : 100, 100, meter -> new int[] {LARGE, SMALL}));
  }

  private ZonePlan plan() {
    return plan(new DaySet(), false, false);
  }

  private static GroupWork folding(DaySet days) {
    return new GroupWork(days, new DaySet());
  }

  @Test
  void nothingIsDoneWhenNothingHasChanged() {
    assertThat(plan().isIdle()).isTrue();
  }

  @Test
  void aDayThatIsAskedForIsTotalledAndFoldedForAll() {
    ZonePlan plan = plan(day(5), false, false);
    assertThat(plan.work().values()).hasSize(3).containsOnly(folding(day(5)));
    assertThat(plan.totalled()).isEqualTo(day(5));
  }

  @Test
  void aLateReadingCostsItsOwnMeterAndGroups() {
    change(1, day(3));
    ZonePlan plan = plan();
    assertThat(plan.work())
        .isEqualTo(Map.of(LARGE, new GroupWork(new DaySet(), day(3)), SMALL, folding(day(3))));
    assertThat(plan.totalled().isEmpty()).isTrue();
    assertThat(plan.changed()).isEqualTo(changed);
  }

  @Test
  void aDayOnWhichAQuarterOfTheMetersChangedIsFolded() {
    change(25, day(3));
    change(24, day(4));
    ZonePlan plan = plan();
    assertThat(plan.work().get(LARGE)).isEqualTo(new GroupWork(day(3), day(4)));
    assertThat(plan.totalled()).isEqualTo(day(3));
  }

  @Test
  void theDaysThatTheHorizonHasPassedAreFoldedForAll() {
    silences = day(30).or(day(31));

    assertThat(plan().work().values()).hasSize(3).containsOnly(folding(silences));
  }

  @Test
  void changedDaysAreFoldedWhenTheListOfMetersIsGone() {
    change(1, day(3));
    listed = false;
    assertThat(plan().work().values()).hasSize(3).containsOnly(folding(day(3)));
  }

  @Test
  void daiadsJobPatchesNothingAndWritesNoDayThatItPassedOver() {
    change(1, day(3));
    group(OTHER, BASE, new DaySet(), day(9));
    assertThat(plan(new DaySet(), true, false).work())
        .isEqualTo(Map.of(LARGE, folding(day(3)), SMALL, folding(day(3))));
    assertThat(plan().work().get(OTHER)).isEqualTo(folding(day(9)));
  }

  @Test
  void aGroupThatMissedARunFoldsAllThatHasChangedSinceItsOwn() {
    change(1, day(3));
    group(LARGE, OLDER, new DaySet(), new DaySet());
    assertThat(plan().work().get(LARGE)).isEqualTo(folding(day(2).or(day(3))));
  }

  @Test
  void whatADeadRunLeftDueIsFoldedAndNotPatched() {
    change(1, day(3));
    group(LARGE, BASE, day(3), new DaySet());
    assertThat(plan().work().get(LARGE)).isEqualTo(folding(day(3)));
  }

  @Test
  void staleTotalsAreWorkedOutOnlyForTheYearsThatAreNeeded() {
    totals = new TotalsState(BASE, DaySet.always());
    ZonePlan plan = plan(day(5), false, false);
    assertThat(plan.totalled()).isEqualTo(DaySet.of(JANUARY, JANUARY + 30));
    assertThat(plan.stale().containsAll(JANUARY - 400, JANUARY - 1)).isTrue();
  }

  @Test
  void aFrozenDayThawsOnlyWhenHalfOfTheMetersAreDeliveredOrItIsAllowedToBeEmpty() {
    frozen = new FrozenDays(day(3), day(4));
    change(49, day(3).or(day(4)));
    assertThat(plan(day(3), false, false).frozen()).isEqualTo(frozen);
    assertThat(plan(day(3), false, false).read().isEmpty()).isTrue();
    assertThat(plan(day(3), false, true).frozen()).isEqualTo(new FrozenDays(new DaySet(), day(4)));
    change(50, day(4));
    assertThat(plan().frozen()).isEqualTo(new FrozenDays(day(3), new DaySet()));
  }

  @Test
  void anExpiredDayKeepsItsTotalsEvenWhenItIsAllowedToBeEmpty() {
    frozen = new FrozenDays(day(3).or(day(4)), new DaySet());
    expired = DaySet.of(DaySet.FIRST, day(3).last());
    ZonePlan plan = plan(frozen.all(), false, true);

    assertThat(plan.frozen()).isEqualTo(new FrozenDays(day(3), new DaySet()));
    assertThat(plan.totalled()).isEqualTo(day(4));
  }

  @Property(seed = "1", tries = 300)
  void everyChangeIsCoveredOnceAndNoStaleTotalIsUsed(@ForAll long seed) {
    Random random = new Random(seed);
    Supplier<DaySet> some = () -> new DaySet().add(known.first() + random.nextInt(known.size()));
    changed.clear();
    IntStream.range(0, 4).forEach(times -> change(random.nextInt(40), some.get()));
    IntStream.of(LARGE, SMALL, OTHER)
        .forEach(
            number -> group(number, random.nextBoolean() ? BASE : OLDER, some.get(), new DaySet()));
    totals = new TotalsState(BASE, some.get().widenedBy(random.nextInt(300)));
    listed = random.nextInt(4) > 0;
    ZonePlan plan = plan(some.get(), random.nextInt(4) == 0, false);
    for (int group : List.of(LARGE, SMALL)) {
      GroupWork work = plan.work().get(group);
      assertThat(work.folded().and(work.patched()).isEmpty()).isTrue();
      assertThat(changed.values()).allMatch(days -> days.without(work.covered()).isEmpty());
    }
    assertThat(plan.stale().and(ZonePlan.needed(plan.covered())).and(known).isEmpty()).isTrue();
    changed.forEach(
        (meter, days) ->
            assertThat(
                    days.without(plan.totalled())
                        .without(plan.changed().getOrDefault(meter, new DaySet()))
                        .isEmpty())
                .isTrue());
  }
}
