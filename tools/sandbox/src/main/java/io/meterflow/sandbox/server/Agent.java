package io.meterflow.sandbox.server;

import java.lang.instrument.Instrumentation;

/** The Java agent of the sandbox's server and containers. */
public final class Agent {
  private static final String OOZIE_LAUNCHER = "org.apache.oozie.action.hadoop.LauncherAM";

  private Agent() {}

  /** If this throws, the JVM does not start. */
  public static void premain(String options, Instrumentation jvm) throws Exception {
    LoopbackOnly.install(jvm);
    // On a cluster too, a launcher has no native library, and Meterflow must do without.
    if (!System.getProperty("sun.java.command", "").startsWith(OOZIE_LAUNCHER)) {
      jvm.addTransformer(new NoNativeLibrary());
    }
  }
}
