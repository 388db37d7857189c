package io.meterflow.tables.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class SilenceTest {
  private static final Duration LEASE = Duration.ofMinutes(1);

  private final Silence silence = new Silence();
  private long now;

  private void watch(long timestamp, int seconds) {
    for (int look = 0; look < 4 * seconds; look++) {
      now += Duration.ofMillis(250).toNanos();
      silence.observe(timestamp, now);
    }
  }

  @Test
  void anOldTimestampAloneProvesNothing() {
    watch(1, 60);
    assertThat(silence.outlasts(LEASE)).isFalse();
    watch(1, 1);
    assertThat(silence.outlasts(LEASE)).isTrue();
    assertThat(silence.wasBroken()).isFalse();
  }

  @Test
  void theTimeThatARegionIsAwayDoesNotCount() {
    watch(1, 1);
    now += Duration.ofMinutes(2).toNanos();
    watch(1, 20);
    assertThat(silence.outlasts(LEASE)).isFalse();
  }

  @Test
  void aRenewalStartsTheLeaseAgain() {
    watch(1, 59);
    watch(2, 59);
    assertThat(silence.outlasts(LEASE)).isFalse();
    assertThat(silence.wasBroken()).isTrue();
  }
}
