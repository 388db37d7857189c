package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarFile;

/** Starts the launcher as DAIAD's scheduler does: by its manifest, inside this JVM. */
final class DaiadScheduler {
  static final Path CHECKOUT = Path.of(System.getProperty("meterflow.checkout"));
  static final Path JAR =
      CHECKOUT.resolve("tools/daiad-launcher/target/meterflow-daiad-launcher.jar");

  private DaiadScheduler() {}

  static void launch(Path jar, String... arguments) throws Exception {
    try (JarFile file = new JarFile(jar.toFile());
        URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
      loader
          .loadClass(file.getManifest().getMainAttributes().getValue("Main-Class"))
          .getMethod("main", String[].class)
          .invoke(null, (Object) arguments);
    } catch (InvocationTargetException failed) {
      throw (Exception) failed.getCause();
    }
  }

  /** Makes a folder into a home whose bin/meterflow is that script. */
  static Path home(Path folder, String script) throws IOException {
    Path file = Files.createDirectories(folder.resolve("bin")).resolve("meterflow");
    assertThat(
            Files.writeString(file, "#!/usr/bin/env bash\n" + script + "\n")
                .toFile()
                .setExecutable(true))
        .isTrue();
    return folder;
  }
}
