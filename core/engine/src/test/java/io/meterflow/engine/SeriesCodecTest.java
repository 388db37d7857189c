package io.meterflow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.meters.Channel;
import io.meterflow.meters.Scale;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SeriesCodecTest {
  private static List<String> describe(Series series) {
    return IntStream.range(0, series.size())
        .mapToObj(
            at ->
                List.of(
                        series.channel(),
                        series.time(at),
                        series.register(at),
                        series.difference(at),
                        series.scale(at),
                        Series.Attribute.ALL.stream()
                            .filter(attribute -> attribute != Series.Attribute.SCALE)
                            .map(attribute -> series.get(attribute, at))
                            .toList())
                    .toString())
        .toList();
  }

  private static double value(Random random, int kind) {
    return switch (random.nextInt(10) == 0 ? random.nextInt(6) : kind) {
      case 0 -> Double.NaN;
      case 1 -> random.nextInt(1000);
      case 2 -> random.nextLong(-99_999_999_999L, 99_999_999_999L) / 1000.0;
      case 3 -> random.nextGaussian();
      case 4 -> 999_999_999_999_999.0;
      default -> 1e-22;
    };
  }

  @Property(seed = "1", tries = 500)
  void givesEveryValueBackExactly(@ForAll long seed) {
    Random random = new Random(seed);
    Series series =
        new Series()
            .in(
                random.nextBoolean()
                    ? Channel.MAIN
                    : new Channel(Channel.Direction.EXPORT, "2.8.1"));
    List<Scale> scales = List.of(Scale.NONE, new Scale("kWh", 0.001, 99_999));
    int registers = random.nextInt(4);
    int differences = random.nextInt(4);
    long time = random.nextLong(Span.PLAUSIBLE.start(), Span.PLAUSIBLE.end());
    for (int at = 0, size = random.nextInt(1, 60); at < size; at++) {
      time += random.nextInt(4) == 0 ? random.nextInt(1, 100_000) : 900;
      series.add(time, value(random, registers), value(random, differences));
      series.setScale(at, at + 1, scales.get(seed % 3 == 0 ? random.nextInt(2) : (int) (seed & 1)));
      series.set(
          Series.Attribute.ALL.get(random.nextInt(Series.Attribute.SCALE.ordinal())),
          at,
          seed % 2 * random.nextInt(3));
    }
    int from = random.nextInt(series.size());
    assertThat(describe(SeriesCodec.unpack(SeriesCodec.pack(series, from, series.size()))))
        .isEqualTo(describe(series).subList(from, series.size()));
  }

  @Test
  void aDayOfHourlyRegistersWithTheirDifferencesTakesUnderThreeBytesEach() {
    Series day = new Series();
    long litres = 4_321_987;
    for (int hour = 0; hour < 24; hour++) {
      int used = hour * 37 % 90;
      litres += used;
      day.add(1_700_000_000L + 3600L * hour, litres / 1000.0, used / 1000.0);
    }
    assertThat(SeriesCodec.pack(day)).hasSizeLessThan(3 * 24);
  }

  @Test
  void refusesALaterFormat() {
    assertThatThrownBy(() -> SeriesCodec.unpack(new byte[] {9})).hasMessageContaining("format 9");
  }
}
