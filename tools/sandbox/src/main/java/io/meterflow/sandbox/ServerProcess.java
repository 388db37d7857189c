package io.meterflow.sandbox;

import io.meterflow.runtime.cluster.SandboxFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Starts and ends a sandbox's processes. */
final class ServerProcess {
  private static final Duration LONGEST_START = Duration.ofMinutes(5);
  private static final Duration LONGEST_STOP = Duration.ofSeconds(60);
  private static final long POLL_MILLIS = 50;

  /** Job control gives the server a process group that a Ctrl-C in the terminal does not reach. */
  private static final String DETACH = "set -m; nohup \"$@\" & echo $! >\"$0\"; set +m; wait $!";

  private final SandboxFolder folder;
  private final Installation installation;

  ServerProcess(SandboxFolder folder) {
    this.folder = folder;
    installation = new Installation(folder);
  }

  /** Starts the server in place of whatever is left of an earlier one, and waits for it. */
  void start() throws IOException, InterruptedException {
    stop();
    installation.write();
    List<String> command =
        new ArrayList<>(List.of("bash", "-c", DETACH, folder.pidFile().toString()));
    command.addAll(installation.serverCommand());
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.root().toFile())
            .redirectInput(new java.io.File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(installation.logs().resolve("server.out").toFile());
    // They describe another cluster, and YARN would pass them on to containers.
    builder.environment().keySet().removeIf(name -> name.matches("(HADOOP_|HBASE_|YARN_|KRB5).*"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process shell = builder.start();
    try {
      await(LONGEST_START, () -> folder.isReady() || !shell.isAlive());
    } finally {
      shell.destroy();
    }
    if (!folder.isReady()) {
      stop();
      throw new IOException(
          "The sandbox did not start. The cause is in server.out, server.log or oozie.log in "
              + installation.logs());
    }
  }

  /** Ends the server and its containers. Returns whether a server was running. */
  boolean stop() throws IOException, InterruptedException {
    Files.deleteIfExists(folder.readyFile());
    Optional<ProcessHandle> server = folder.server();
    if (server.isPresent()) {
      server.get().destroy();
      await(LONGEST_STOP, () -> folder.server().isEmpty());
      folder.server().ifPresent(ProcessHandle::destroyForcibly);
    }
    containers().forEach(ProcessHandle::destroyForcibly);
    if (!await(LONGEST_STOP, () -> folder.server().isEmpty() && containers().isEmpty())) {
      throw new IOException("Cannot stop the processes of the sandbox in " + folder.root());
    }
    Files.deleteIfExists(folder.pidFile());
    return server.isPresent();
  }

  private List<ProcessHandle> containers() {
    return ProcessHandle.allProcesses()
        .filter(process -> SandboxFolder.hasArgument(process, installation.containerMark()))
        .toList();
  }

  private static boolean await(Duration longest, BooleanSupplier done) throws InterruptedException {
    long start = System.nanoTime();
    while (!done.getAsBoolean()) {
      if (System.nanoTime() - start > longest.toNanos()) {
        return false;
      }
      Thread.sleep(POLL_MILLIS);
    }
    return true;
  }
}
