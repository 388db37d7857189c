package io.meterflow.meters;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DecimalsTest {
  @Property(seed = "2", tries = 2000)
  void subtractsDecimalsOfFifteenDigitsExactly(@ForAll long seed) {
    Random random = new Random(seed);
    int places = random.nextInt(10);
    long bound = (long) Math.pow(10, 1 + random.nextInt(15));
    BigDecimal minuend = BigDecimal.valueOf(random.nextLong(bound), places);
    BigDecimal subtrahend = BigDecimal.valueOf(random.nextLong(bound), places);
    assertThat(Decimals.subtract(minuend.doubleValue(), subtrahend.doubleValue()))
        .isEqualTo(minuend.subtract(subtrahend).doubleValue());
  }

  @Test
  void equalDecimalSumsAreEqualDoubles() {
    assertThat(Decimals.tidy(0.1 + 0.2)).isEqualTo(0.3);
    assertThat(Decimals.tidy(0.1 + 0.2 - 0.3)).isZero();
  }
}
