package io.meterflow.runtime;

import java.nio.file.Files;
import java.nio.file.Path;

/** The folder that Meterflow is installed or checked out in. The launcher script names it. */
public final class Home {
  private Home() {}

  public static Path resolve(String path) {
    return Path.of(System.getProperty("meterflow.internal.home")).resolve(path);
  }

  /** The folder of the jars that a module, such as tools/sandbox, runs with. */
  public static Path jarsOf(String module) {
    Path jars =
        resolve(module).resolve(System.getProperty("meterflow.internal.build")).resolve("lib");
    if (!Files.isDirectory(jars)) {
      throw new BadInputException(
          "There are no jars in " + jars + ". Build them with 'mvn package'.");
    }
    return jars;
  }
}
