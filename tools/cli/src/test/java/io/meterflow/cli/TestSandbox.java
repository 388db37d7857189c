package io.meterflow.cli;

import io.meterflow.runtime.cluster.Cluster;
import io.meterflow.runtime.cluster.SandboxFolder;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.sandbox.Sandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ShutdownHookManager;

/** The one sandbox of a test JVM. It starts on first use, and is removed when the JVM exits. */
public final class TestSandbox {
  static final Path CHECKOUT = Path.of(System.getProperty("meterflow.checkout"));
  private static final SandboxFolder FOLDER = start();

  static {
    try {
      TestAdministrator.prepare();
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  private TestSandbox() {}

  public static Configuration conf() {
    return Cluster.find(new Configuration(), Settings.DEFAULTS).conf();
  }

  /** For METERFLOW_SANDBOX, in a test that starts a process. */
  public static SandboxFolder folder() {
    return FOLDER;
  }

  private static SandboxFolder start() {
    if (Stream.of("HADOOP_CONF_DIR", "HBASE_CONF_DIR", "OOZIE_URL")
        .map(System::getenv)
        .anyMatch(Objects::nonNull)) {
      throw new IllegalStateException(
          "Unset HADOOP_CONF_DIR, HBASE_CONF_DIR and OOZIE_URL, or the tests would write to that"
              + " cluster.");
    }
    try {
      SandboxFolder folder = SandboxFolder.at(Files.createTempDirectory("meterflow-sandbox"));
      System.setProperty("meterflow.sandbox", folder.root().toString());
      // The lowest priority runs last, once clients have closed their files.
      ShutdownHookManager.get().addShutdownHook(() -> remove(folder), 0, 2, TimeUnit.MINUTES);
      writeSiteFile(folder.root());
      new Sandbox(folder).up(() -> {});
      return folder;
    } catch (IOException | InterruptedException failed) {
      throw new IllegalStateException(failed);
    }
  }

  /** With it, HBase checks rights. */
  private static void writeSiteFile(Path root) throws IOException {
    Configuration hbase = new Configuration(false);
    hbase.setBoolean("hbase.security.authorization", true);
    // Each of the server's reports lists all regions, and the tests leave about a thousand.
    hbase.setInt("hbase.regionserver.msginterval", 2000);
    for (String part : List.of("master", "region", "regionserver")) {
      hbase.set(
          "hbase.coprocessor." + part + ".classes",
          "org.apache.hadoop.hbase.security.access.AccessController");
    }
    Files.createFile(root.resolve(".meterflow-sandbox"));
    try (OutputStream out =
        Files.newOutputStream(
            Files.createDirectory(root.resolve("site")).resolve("hbase-site.xml"))) {
      hbase.writeXml(out);
    }
  }

  private static void remove(SandboxFolder folder) {
    try {
      boolean healthy = folder.isReady();
      new Sandbox(folder).down();
      // The logs of a sandbox that failed are worth keeping.
      if (healthy) {
        FileUtils.deleteDirectory(folder.root().toFile());
      }
    } catch (IOException | InterruptedException failed) {
      throw new IllegalStateException(failed);
    }
  }
}
