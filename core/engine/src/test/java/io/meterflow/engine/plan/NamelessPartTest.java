package io.meterflow.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.engine.Md5;
import io.meterflow.meters.BucketTotals;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.Measure;
import io.meterflow.meters.MemberRole;
import io.meterflow.meters.MeterTotals;
import io.meterflow.meters.Timeline;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NamelessPartTest {
  private static MeterTotals some(Random random) {
    MeterTotals all = MeterTotals.NONE;
    for (Measure measure : List.of(Measure.TOTAL, Measure.MISSING)) {
      BucketTotals hours = new BucketTotals(Granularity.HOUR, 8);
      IntStream.range(0, 60)
          .filter(any -> random.nextBoolean())
          .forEach(hour -> hours.add(480_000 + hour, random.nextInt(3) / 4.0));
      all = all.plus(MeterTotals.of(measure, hours));
    }
    return all;
  }

  private static Map<List<Object>, Double> amounts(MeterTotals totals) {
    Map<List<Object>, Double> amounts = new HashMap<>();
    totals.forEach(
        (measure, own) ->
            IntStream.range(0, own.size())
                .filter(at -> own.total(at) != 0)
                .forEach(at -> amounts.put(List.of(measure, own.bucket(at)), own.total(at))));
    return amounts;
  }

  @Test
  void whatIsLeftAndThePartAddUpToWhatThereWas() {
    for (int seed = 0; seed < 50; seed++) {
      Random random = new Random(seed);
      HoursAndDays before = HoursAndDays.of(some(random));
      HoursAndDays after = HoursAndDays.of(some(random));
      Packer packed = new Packer();
      NamelessPart.between(
              ZoneOffset.UTC,
              Map.of(Md5.of("group"), Timeline.always(MemberRole.INFLOW)),
              before,
              after)
          .pack(packed);

      NamelessPart part = NamelessPart.unpack(new Unpacker(packed.toByteArray()));

      HoursAndDays sum = after.plus(part.whole()).plus(part.corrections());
      assertThat(amounts(sum.hours())).isEqualTo(amounts(before.hours()));
      assertThat(amounts(sum.days())).isEqualTo(amounts(before.days()));
      assertThat(amounts(part.whole().hours()).keySet())
          .doesNotContainAnyElementsOf(amounts(after.hours()).keySet());
      assertThat(part.roles())
          .containsExactly(Map.entry(Md5.of("group"), Timeline.always(MemberRole.INFLOW)));
    }
  }
}
