package io.meterflow.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.cluster.SandboxFolder;
import io.meterflow.runtime.job.JobJars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/** A sandbox's own jars and configuration. They are written anew for each start. */
record Installation(SandboxFolder folder) {
  private static final String JAVA_OPTIONS = "hbase-java.options";
  private static final String LOGGING = "server-log4j.properties";
  private static final List<String> TEMPLATES =
      List.of(
          "core-site.xml",
          "hdfs-site.xml",
          "yarn-site.xml",
          "mapred-site.xml",
          "hbase-site.xml",
          "capacity-scheduler.xml",
          LOGGING,
          JAVA_OPTIONS);
  private static final Pattern PLACEHOLDER = Pattern.compile("@([a-z.-]+)@");
  private static final String PORT = "port.";
  private static final int CONTAINER_MEGABYTES = 1024;
  private static final int MOST_TASKS = 8;
  private static final int APPLICATION_MASTERS = 2;

  /** Copies the jars, so that a rebuild of the checkout leaves a running sandbox alone. */
  void write(Path serverJars) throws IOException {
    if (!Files.isDirectory(serverJars)) {
      throw new BadInputException(
          "The sandbox's jars are not in " + serverJars + ". Build them with 'mvn package'.");
    }
    for (Path fresh : List.of(lib(), folder.conf(), tmp())) {
      FileUtils.deleteDirectory(fresh.toFile());
      Files.createDirectories(fresh);
    }
    Files.createDirectories(logs());
    FileUtils.copyDirectory(serverJars.toFile(), lib().toFile());
    Files.copy(JobJars.holding(Installation.class).findAny().orElseThrow(), agent());
    Ports ports = Ports.free(folder.root().toString().hashCode());
    for (String name : TEMPLATES) {
      String template =
          IOUtils.toString(requireNonNull(Installation.class.getResource(name)), UTF_8);
      Files.writeString(
          folder.conf().resolve(name),
          PLACEHOLDER
              .matcher(template)
              .replaceAll(found -> Matcher.quoteReplacement(value(found.group(1), ports))));
    }
  }

  private String value(String placeholder, Ports ports) {
    if (placeholder.startsWith(PORT)) {
      return Integer.toString(ports.of(placeholder));
    }
    int tasks = Math.min(MOST_TASKS, Runtime.getRuntime().availableProcessors());
    return switch (placeholder) {
      case "home" -> folder.root().toString();
      case "agent" -> agent().toString();
      case "container-options" -> containerMark() + " " + String.join(" ", sharedOptions());
      case "yarn-memory" -> Integer.toString((tasks + APPLICATION_MASTERS) * CONTAINER_MEGABYTES);
      default -> throw new IllegalArgumentException("Unknown placeholder " + placeholder);
    };
  }

  List<String> serverCommand() {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add(folder.serverMark());
    command.addAll(sharedOptions());
    command.addAll(
        List.of(
            "-Xmx3g",
            "-XX:+ExitOnOutOfMemoryError",
            "-javaagent:" + agent(),
            "-Djava.io.tmpdir=" + tmp(),
            "-Dlog4j.configuration=" + LOGGING,
            "-cp",
            folder.conf() + ":" + lib() + "/*",
            "io.meterflow.sandbox.server.Server",
            folder.readyFile().toString()));
    return command;
  }

  private List<String> sharedOptions() {
    return List.of(
        "@" + folder.conf().resolve(JAVA_OPTIONS),
        "-XX:+UseParallelGC",
        "-XX:-UsePerfData",
        "-Dfile.encoding=UTF-8",
        "-Djava.net.preferIPv4Stack=true");
  }

  /** The argument by which this sandbox's containers are found, even after their server died. */
  String containerMark() {
    return "-Dmeterflow.sandbox.container=" + folder.root();
  }

  Path logs() {
    return folder.root().resolve("logs");
  }

  private Path lib() {
    return folder.root().resolve("lib");
  }

  private Path tmp() {
    return folder.root().resolve("tmp");
  }

  private Path agent() {
    return lib().resolve("meterflow-sandbox.jar");
  }
}
