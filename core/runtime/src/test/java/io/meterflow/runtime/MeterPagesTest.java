package io.meterflow.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MeterPagesTest {
  @Test
  void givesEachMetersReadingsInTheOrderTheyCame() {
    Random random = new Random(5);
    int meters = 300;
    MeterPages pages = new MeterPages();
    List<Packer> expected = Stream.generate(Packer::new).limit(meters).toList();
    // Enough for several rounds of sorting. Meter 7 has half of it, and the last meter nothing.
    for (int reading = 0; reading < 1_000_000; reading++) {
      int meter = random.nextBoolean() ? 7 : random.nextInt(meters - 1);
      long value = random.nextLong();
      pages.begin().count(value).bits(reading);
      pages.end(meter);
      expected.get(meter).count(value).bits(reading);
    }
    MeterPages.Sorted sorted = pages.sort(meters);
    for (Packer series : expected) {
      assertThat(sorted.next()).isTrue();
      byte[] actual =
          Arrays.copyOfRange(sorted.bytes(), sorted.start(), sorted.start() + sorted.length());
      assertThat(Arrays.mismatch(actual, series.toByteArray())).isEqualTo(-1);
    }
    assertThat(sorted.next()).isFalse();
  }
}
