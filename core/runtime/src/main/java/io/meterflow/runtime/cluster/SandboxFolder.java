package io.meterflow.runtime.cluster;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Where a sandbox keeps everything, and what that folder tells of its server. */
public record SandboxFolder(Path root) {
  /** The folder that the user chose, or the default one. It need not exist. */
  public static SandboxFolder chosen() {
    String given = System.getProperty("meterflow.sandbox", System.getenv("METERFLOW_SANDBOX"));
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return at(
        given == null || given.isEmpty() ? Path.of(home, ".meterflow/sandbox") : Path.of(given));
  }

  /** Follows links, so that a sandbox has one name. */
  public static SandboxFolder at(Path path) {
    try {
      return new SandboxFolder(new File(path.toString()).getCanonicalFile().toPath());
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  public Path conf() {
    return root.resolve("conf");
  }

  /** A sandbox has Kerberos from its first start on or never, since its files have owners. */
  public boolean isSecure() {
    return Files.exists(secureMark());
  }

  public Path secureMark() {
    return root.resolve("data/secure");
  }

  /** The folder of a secure sandbox's keytabs. */
  public Path kerberos() {
    return conf().resolve("kerberos");
  }

  public Path krb5Conf() {
    return kerberos().resolve("krb5.conf");
  }

  public Path pidFile() {
    return root.resolve("server.pid");
  }

  /** The server makes this file once all of its services answer. */
  public Path readyFile() {
    return root.resolve("server.ready");
  }

  /** The argument by which this sandbox's server is told from a process that inherited its pid. */
  public String serverMark() {
    return "-Dmeterflow.sandbox.server=" + root;
  }

  public Optional<ProcessHandle> server() {
    try {
      return ProcessHandle.of(Long.parseLong(Files.readString(pidFile()).strip()))
          .filter(process -> hasArgument(process, serverMark()));
    } catch (NoSuchFileException | NumberFormatException neverStarted) {
      return Optional.empty();
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  public boolean isReady() {
    return Files.exists(readyFile()) && server().isPresent();
  }

  /** Whether a process is running, and was started with that argument. */
  public static boolean hasArgument(ProcessHandle process, String argument) {
    return process.info().arguments().filter(all -> List.of(all).contains(argument)).isPresent();
  }
}
