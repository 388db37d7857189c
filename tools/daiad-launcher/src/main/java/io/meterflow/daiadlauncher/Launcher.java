package io.meterflow.daiadlauncher;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Runs {@code meterflow aggregate} as a child. It throws on failure, and never ends its own JVM.
 */
public final class Launcher {
  private static final String SCRIPT = "bin/meterflow";

  /** Long enough for Meterflow to stop its jobs and remove its scratch. */
  private static final long STOP_SECONDS = 60;

  private Launcher() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Process child = command(new ArrayList<>(Arrays.asList(arguments))).start();
    child.getOutputStream().close();
    Relay output = Relay.start(child.getInputStream(), System.out);
    Relay errors = Relay.start(child.getErrorStream(), System.err);
    int status;
    try {
      status = child.waitFor();
    } catch (InterruptedException interrupted) {
      child.destroy();
      if (!child.waitFor(STOP_SECONDS, TimeUnit.SECONDS)) {
        child.destroyForcibly();
      }
      throw interrupted;
    }
    output.finish();
    String lastErrors = errors.finish();
    if (status != 0) {
      throw new IOException("Meterflow failed with status " + status + ":\n" + lastErrors);
    }
  }

  private static ProcessBuilder command(List<String> arguments) throws IOException {
    Optional<String> home = take(arguments, "meterflow.home", "METERFLOW_HOME");
    Optional<String> java = take(arguments, "meterflow.java.home", "METERFLOW_JAVA_HOME");
    Path script = (home.isPresent() ? Paths.get(home.get()) : homeAroundJar()).resolve(SCRIPT);
    if (!Files.isExecutable(script)) {
      throw new IOException(
          "Cannot run " + script + ". Set meterflow.home or METERFLOW_HOME to Meterflow's folder.");
    }
    arguments.addAll(0, Arrays.asList(script.toAbsolutePath().toString(), "aggregate"));
    ProcessBuilder command = new ProcessBuilder(arguments);
    java.ifPresent(folder -> command.environment().put("JAVA_HOME", folder));
    return command;
  }

  /** One of the launcher's own settings. Its argument is removed, as Meterflow does not know it. */
  private static Optional<String> take(List<String> arguments, String key, String variable) {
    String prefix = key + "=";
    String value = System.getProperty(key, System.getenv(variable));
    for (String argument : arguments) {
      if (argument.startsWith(prefix)) {
        value = argument.substring(prefix.length());
      }
    }
    arguments.removeIf(argument -> argument.startsWith(prefix));
    return Optional.ofNullable(value).filter(text -> !text.isEmpty());
  }

  private static Path homeAroundJar() throws IOException {
    Path jar;
    try {
      jar = Paths.get(Launcher.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException invalid) {
      throw new IOException(invalid);
    }
    for (Path folder = jar.toRealPath(); folder != null; folder = folder.getParent()) {
      // A scheduler may unpack the jar under /tmp, where anyone could have put a script.
      if (Files.exists(folder.resolve(SCRIPT))
          && Files.getOwner(folder.resolve(SCRIPT)).equals(Files.getOwner(jar))) {
        return folder;
      }
    }
    throw new IOException(
        jar
            + " is not inside Meterflow's folder. Add meterflow.home=FOLDER, or set"
            + " METERFLOW_HOME.");
  }
}
