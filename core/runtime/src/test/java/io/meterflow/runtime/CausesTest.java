package io.meterflow.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class CausesTest {
  @Test
  void aStreamThatFailsAgainAsItClosesGivesItsOwnMessage() {
    IOException full = new IOException("The quota of /out is exceeded");
    Throwable failure =
        catchThrowable(
            () -> {
              try (Closeable stream =
                  () -> {
                    throw full;
                  }) {
                throw full;
              }
            });
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));

    assertThat(failure).isNotSameAs(full);
    assertThat(Causes.of(failure)).isEqualTo("The quota of /out is exceeded");
    assertThat(Causes.inTrace(trace.toString())).isEqualTo("The quota of /out is exceeded");
  }
}
