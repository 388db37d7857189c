package io.meterflow.runtime.job;

import io.meterflow.runtime.Background;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import javax.crypto.KeyGenerator;
import org.apache.hadoop.conf.Configuration;

/**
 * The parts of Java that Hadoop starts, one after another, when a process submits its first job.
 */
public final class FirstSubmission {
  private FirstSubmission() {}

  /** Starts them on another core, while the caller looks at its input. */
  public static void prepare() {
    Background.start(
        () -> {
          ManagementFactory.getPlatformMBeanServer();
          new Configuration(false).writeXml(OutputStream.nullOutputStream());
          return KeyGenerator.getInstance("HmacSHA1");
        });
  }
}
