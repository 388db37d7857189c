package io.meterflow.operations.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.runtime.command.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PollsTest {
  private final PrintWriter terminal = new PrintWriter(new StringWriter());
  private final Console console = new Console(terminal, terminal, false);
  private int asked;

  private String thirdTimeLucky() throws IOException {
    if (++asked < 3) {
      throw new IOException("Connection refused");
    }
    return "running";
  }

  @Test
  void aFailedPollIsRepeatedWithOneWarning() throws Exception {
    assertThat(new Polls(console, Duration.ofDays(1), Duration.ZERO).answerTo(this::thirdTimeLucky))
        .isEqualTo("running");
    assertThat(console.warnings()).singleElement().asString().contains("Connection refused");
  }

  @Test
  void givingUpSaysThatTheJobGoesOn() {
    assertThatThrownBy(
            () -> new Polls(console, Duration.ZERO, Duration.ZERO).answerTo(this::thirdTimeLucky))
        .hasMessageContainingAll("the job was not stopped", "Connection refused");
  }
}
