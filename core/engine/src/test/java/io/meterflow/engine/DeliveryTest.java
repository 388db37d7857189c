package io.meterflow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.engine.fold.AggregateRow;
import io.meterflow.engine.history.MeterDelivery;
import io.meterflow.engine.history.Origin;
import io.meterflow.engine.plan.Request;
import io.meterflow.engine.plan.Roster;
import io.meterflow.meters.Channel;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.GroupType;
import io.meterflow.meters.Measure;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Quality;
import io.meterflow.meters.Scale;
import io.meterflow.meters.Series;
import io.meterflow.meters.Users;
import io.meterflow.meters.Zones;
import io.meterflow.meters.pass.Rules;
import java.io.InterruptedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What single deliveries do to a store and to its rows. The expected values are model-labelled. */
class DeliveryTest {
  private static final int DAY = DirtyFleet.FIRST_DAY;

  private Rules rules = Rules.DEFAULT;
  private final MemoryStore.Clock clock = new MemoryStore.Clock();
  private final MemoryStore store = new MemoryStore(clock);
  private final MemoryAggregates table = new MemoryAggregates(clock, store, new MemoryStore(clock));

  /** Each value is an hour from the first day on, and a register. */
  private static Series registers(String values) {
    Series series = new Series();
    for (String value : values.split(" ")) {
      series.add(
          DAY * 86_400L + 3600 * Long.parseLong(value.split("=")[0]),
          Double.parseDouble(value.split("=")[1]),
          Double.NaN);
    }
    return series;
  }

  private static Series intervals(
      int minutes, double each, Series.Attribute attribute, long value) {
    Series series = new Series();
    for (int at = 0; at < 60 / minutes; at++) {
      series.add(DAY * 86_400L + 60L * minutes * at, Double.NaN, each);
      series.set(Series.Attribute.LENGTH, at, 60L * minutes);
      series.set(attribute, at, value);
    }
    return series;
  }

  private MeterDelivery ingest(String serial, Series... channels) throws Exception {
    return store
        .ingest(
            stamp ->
                Map.of(
                    serial,
                    Stream.of(channels)
                        .map(
                            values ->
                                new MeterDelivery.Part(
                                    new Origin(Origin.Kind.INGEST, stamp), values, false))
                        .toList()))
        .get(serial);
  }

  private void aggregate(int meters) throws Exception {
    Map<String, int[]> groups = new HashMap<>();
    IntStream.range(0, meters).forEach(meter -> groups.put("M" + meter, new int[] {0}));
    table.run(
        Request.of(Optional.empty(), rules, false, false, 35),
        new Roster(
            Membership.of(List.of(new Group(GroupType.SET, "g", "", Zones.UTC, meters)), groups),
            new Users(),
            2));
  }

  private double total() throws Exception {
    aggregate(1);
    return table.rows().entrySet().stream()
        .filter(row -> row.getKey().granularity() == Granularity.YEAR)
        .mapToDouble(row -> row.getValue().sum())
        .sum();
  }

  @Test
  void aDipAfterASilenceIsSeenWhenTheRegisterRecovers() throws Exception {
    ingest("M0", registers("0=587990 1=588000 259=19 260=20 261=21 262=22 263=23"));
    assertThat(ingest("M0", registers("264=588100")).count(MeterDelivery.Count.NEIGHBOURS))
        .isEqualTo(5);
    assertThat(total()).isEqualTo(110);
  }

  @Test
  void registersInAnotherScaleFollowOn() throws Exception {
    Series litres = registers("0=1000 1=1234");
    litres.setScale(0, 2, new Scale("", 0.001, Double.NaN));
    ingest("M0", litres);
    ingest("M0", registers("2=1.5"));
    assertThat(total()).isEqualTo(0.5);
  }

  @Test
  void theLaterUpdateWinsWheneverItArrivesAndWhateverItsIntervals() throws Exception {
    ingest("M0", intervals(15, 1, Series.Attribute.UPDATED, 2000));
    assertThat(
            ingest("M0", intervals(30, 9, Series.Attribute.UPDATED, 1000))
                .count(MeterDelivery.Count.OUTRANKED))
        .isEqualTo(2);
    assertThat(total()).isEqualTo(4);
    ingest("M0", intervals(60, 7, Series.Attribute.UPDATED, 3000));
    assertThat(total()).isEqualTo(7);
  }

  @Test
  void anEstimateNeverReplacesAnActualValue() throws Exception {
    ingest("M0", intervals(60, 5, Series.Attribute.QUALITY, Quality.ACTUAL.ordinal()));
    ingest("M0", intervals(60, 8, Series.Attribute.QUALITY, Quality.ESTIMATED.ordinal()));
    assertThat(total()).isEqualTo(5);
    ingest("M0", intervals(60, 6, Series.Attribute.QUALITY, Quality.SUBSTITUTED.ordinal()));
    assertThat(total()).isEqualTo(6);
  }

  @Test
  void importRegistersAddUpAndExportStaysApart() throws Exception {
    ingest(
        "M0",
        registers("0=100 1=101").in(new Channel(Channel.Direction.IMPORT, "day")),
        registers("0=7 1=9").in(new Channel(Channel.Direction.IMPORT, "night")),
        registers("0=0 1=50").in(new Channel(Channel.Direction.EXPORT, "")));
    assertThat(total()).isEqualTo(3);
    assertThat(
            table
                .rows()
                .get(new MemoryAggregates.Key("g", Granularity.DAY, DAY))
                .sum(Measure.EXPORT))
        .isEqualTo(50);
  }

  @Property(seed = "3", tries = 60)
  void anEstimateNeverReplacesAnActualValueInAnyOrderOfReplays(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    DeliveryTest run = new DeliveryTest();
    double expected = 0;
    boolean actual = false;
    for (int delivery = 0; delivery < 8; delivery++) {
      Quality quality = Quality.ALL.get(random.nextInt(3));
      int minutes = 15 << random.nextInt(3);
      int each = random.nextInt(1, 3);
      run.ingest("M0", intervals(minutes, each, Series.Attribute.QUALITY, quality.ordinal()));
      expected = actual && quality == Quality.ESTIMATED ? expected : each * 60.0 / minutes;
      actual |= quality != Quality.ESTIMATED;
      assertThat(run.total()).isEqualTo(expected);
    }
  }

  @Test
  void aLastReadingThatWasSetAsideComesBackWhenLaterOnesBearItOut() throws Exception {
    assertThat(ingest("M0", registers("0=100 1=103 2=105 3=9105")).setAside()).isEqualTo(1);
    assertThat(total()).isEqualTo(5);

    assertThat(ingest("M0", registers("4=18105 5=18107")).notes())
        .singleElement()
        .matches(note -> note.found() == null);
    assertThat(total()).isEqualTo(18_007);
  }

  @Test
  void anotherBookingRestatesEveryRowAndBack() throws Exception {
    ingest("M0", registers("0=100 1=103 2=105 100=205"));
    aggregate(1);
    Map<MemoryAggregates.Key, AggregateRow> spread = table.rows();

    rules = Rules.of(Rules.Booking.AT_READING);
    aggregate(1);
    assertThat(table.rows().keySet())
        .filteredOn(key -> key.granularity() == Granularity.HOUR)
        .hasSize(4);

    rules = Rules.DEFAULT;
    aggregate(1);
    assertThat(table.rows()).isEqualTo(spread);
  }

  @Test
  void spreadingAloneRepublishesOnlyTheLastDays() throws Exception {
    ingest("M0", registers("0=100 1=103 2=105 3=107"));
    aggregate(1);
    DaySet before = new DaySet().addAll(table.republished);

    ingest("M0", registers("1440=1000 1441=1002"));
    aggregate(1);

    assertThat(table.rows()).containsKey(new MemoryAggregates.Key("g", Granularity.DAY, DAY + 10));
    assertThat(table.republished.without(before)).isEqualTo(DaySet.of(DAY + 26, DAY + 60));
  }

  @Test
  void theSameValuesAgainMakeNoCommit() throws Exception {
    ingest("M0", registers("0=1 1=2"));
    assertThat(ingest("M0", registers("0=1 1=2")).count(MeterDelivery.Count.UNCHANGED))
        .isEqualTo(2);
    assertThat(store.commits.commits()).hasSize(1);
  }

  @Test
  void aLateMeterIsMergedIntoTheRowsWithoutReadingTheOthers() throws Exception {
    for (int meter = 1; meter < 50; meter++) {
      ingest("M" + meter, registers("0=0 1=" + meter));
    }
    // The horizon would read the others.
    rules = Rules.of(Rules.Booking.AT_READING);
    aggregate(50);
    ingest("M0", registers("0=0 1=100"));
    store.cellsRead = 0;
    aggregate(50);
    assertThat(store.cellsRead).isEqualTo(1);
    MemoryAggregates.Key hour = new MemoryAggregates.Key("g", Granularity.HOUR, 24 * DAY + 1);
    assertThat(table.rows().get(hour).sum()).isEqualTo(1325);

    // It leaves the top ranks, and only the others can tell who moves up.
    ingest("M0", registers("1=25"));
    aggregate(50);
    assertThat(table.plans).hasSize(2);
    assertThat(table.rows().get(hour).top())
        .map(AggregateRow.Rank::serial)
        .containsExactly("M49", "M48");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRunThatIsKilledAtAnyWriteIsRepairedByTheNext(boolean ingestIsKilled) throws Exception {
    Map<MemoryAggregates.Key, AggregateRow> expected = null;
    for (int writes = -1; ; writes++) {
      DeliveryTest run = new DeliveryTest();
      for (int meter = 0; meter < 9; meter++) {
        run.ingest("M" + meter, registers("0=10 1=1" + meter + " 30=40 700=50"));
      }
      run.aggregate(9);
      boolean killed = false;
      Series correction = registers("1=900 29=39 800=70");
      run.clock.writesUntilDeath = ingestIsKilled && writes >= 0 ? writes : Long.MAX_VALUE;
      try {
        run.ingest("M3", correction);
        run.clock.writesUntilDeath = !ingestIsKilled && writes >= 0 ? writes : Long.MAX_VALUE;
        run.aggregate(9);
      } catch (InterruptedIOException death) {
        killed = true;
        run.clock.writesUntilDeath = Long.MAX_VALUE;
        run.aggregate(9);
        if (ingestIsKilled) {
          run.ingest("M3", correction);
          run.aggregate(9);
        }
      }
      expected = expected == null ? run.table.rows() : expected;
      assertThat(run.table.rows()).as("killed after %d writes", writes).isEqualTo(expected);
      if (writes >= 0 && !killed) {
        assertThat(writes).isGreaterThan(3);
        return;
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"24=5300 25=5400,1,0", "24=5.3 25=5.4,0,1"})
  void aUnitIsComparedWithHistoryThatHasNone(String values, long alike, long farApart)
      throws Exception {
    ingest("M0", registers("22=5100 23=5200"));
    Series stated = registers(values);
    stated.setScale(0, stated.size(), new Scale("m3", 1, Double.NaN));
    MeterDelivery delivery = ingest("M0", stated);
    assertThat(delivery.count(MeterDelivery.Count.UNITS_ALIKE)).isEqualTo(alike);
    assertThat(delivery.count(MeterDelivery.Count.UNITS_FAR_APART)).isEqualTo(farApart);
  }
}
