package io.meterflow.meters.pass;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RulesTest {
  private static final Rules AT_READING = Rules.of(Rules.Booking.AT_READING);

  @Test
  void aChangeToValidationRestatesEitherBooking() {
    for (Rules rules : List.of(Rules.DEFAULT, AT_READING)) {
      assertThat(rules.fingerprint(1)).isNotEqualTo(rules.fingerprint(0));
      assertThat(Rules.spreads(rules.fingerprint(1))).isEqualTo(rules.spreads());
    }
  }

  @Test
  void releasedTotalsStandUntilThenAndThoseOfDaiadsJobForGood() {
    assertThat(AT_READING.fingerprint(0)).isZero();
    assertThat(Rules.DAIAD.fingerprint(1)).isZero();
  }
}
