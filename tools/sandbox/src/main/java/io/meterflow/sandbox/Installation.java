package io.meterflow.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.meterflow.runtime.Home;
import io.meterflow.runtime.cluster.SandboxFolder;
import io.meterflow.runtime.job.JobJars;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;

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
          "oozie-site.xml",
          "oozie-log4j.properties",
          "action-conf/default.xml",
          LOGGING,
          JAVA_OPTIONS);
  private static final Pattern PLACEHOLDER = Pattern.compile("@([a-z.-]+)@");
  private static final Pattern HBASE_JAR =
      Pattern.compile(
          "(hbase|opentelemetry|agrona|caffeine|commons-crypto|disruptor|jamon|jcodings|joni|lz4|protobuf)-.*");
  private static final List<String> HADOOP_SITE_FILES =
      List.of("core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml");
  private static final String PORT = "port.";
  private static final int CONTAINER_MEGABYTES = 1024;
  private static final int MOST_TASKS = 8;
  private static final int APPLICATION_MASTERS = 2;
  private static final int QUEUES = 2;

  /** Copies the jars, so that a rebuild of the checkout leaves a running sandbox alone. */
  void write() throws IOException {
    for (Path fresh : List.of(lib(), hbaseJars(), oozieJars(), folder.conf(), tmp())) {
      FileUtils.deleteDirectory(fresh.toFile());
      Files.createDirectories(fresh);
    }
    Files.createDirectories(logs());
    if (folder.isSecure()) {
      Files.createDirectory(folder.kerberos());
    }
    // As on most clusters, containers have neither HBase's jars nor its site file.
    try (Stream<Path> jars = Files.list(Home.jarsOf("tools/sandbox"))) {
      for (Path jar : jars.toList()) {
        String name = jar.getFileName().toString();
        Files.copy(jar, (HBASE_JAR.matcher(name).matches() ? hbaseJars() : lib()).resolve(name));
      }
    }
    FileUtils.copyDirectory(Home.jarsOf("tools/sandbox-oozie").toFile(), oozieJars().toFile());
    Files.copy(JobJars.holding(Installation.class).findAny().orElseThrow(), agent());
    Ports ports = Ports.free(folder.root().toString().hashCode());
    for (String name : TEMPLATES) {
      Path file = folder.conf().resolve(name);
      FileUtils.writeStringToFile(file.toFile(), filled(name, ports), UTF_8);
      if (folder.isSecure() && name.endsWith("-site.xml")) {
        layOver(file, filled("secure/" + name, ports).getBytes(UTF_8));
      }
      Path users = folder.root().resolve("site").resolve(name);
      if (name.endsWith(".xml") && Files.exists(users)) {
        layOver(file, Files.readAllBytes(users));
      }
    }
    Path forContainers = Files.createDirectory(folder.conf().resolve("hadoop"));
    for (String name : HADOOP_SITE_FILES) {
      Files.copy(folder.conf().resolve(name), forContainers.resolve(name));
    }
  }

  private String filled(String template, Ports ports) throws IOException {
    return PLACEHOLDER
        .matcher(IOUtils.toString(requireNonNull(Installation.class.getResource(template)), UTF_8))
        .replaceAll(found -> Matcher.quoteReplacement(value(found.group(1), ports)));
  }

  private static void layOver(Path file, byte[] settings) throws IOException {
    Configuration site = read(Files.readAllBytes(file));
    read(settings).forEach(entry -> site.set(entry.getKey(), entry.getValue()));
    try (OutputStream out = Files.newOutputStream(file)) {
      site.writeXml(out);
    }
  }

  private static Configuration read(byte[] xml) {
    Configuration site = new Configuration(false);
    site.addResource(new ByteArrayInputStream(xml));
    return site;
  }

  private String value(String placeholder, Ports ports) {
    if (placeholder.startsWith(PORT)) {
      return Integer.toString(ports.of(placeholder));
    }
    int tasks = Math.min(MOST_TASKS, Runtime.getRuntime().availableProcessors());
    return switch (placeholder) {
      case "home" -> folder.root().toString();
      case "user" -> System.getProperty("user.name");
      case "agent" -> agent().toString();
      case "container-options" -> containerMark() + " " + String.join(" ", sharedOptions());
      case "yarn-memory" ->
          Integer.toString(QUEUES * (tasks + APPLICATION_MASTERS) * CONTAINER_MEGABYTES);
      default -> throw new IllegalArgumentException("Unknown placeholder " + placeholder);
    };
  }

  List<String> serverCommand() {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add(folder.serverMark());
    command.add("-Xmx3g");
    command.add("@" + folder.conf().resolve(JAVA_OPTIONS));
    command.addAll(sharedOptions());
    command.addAll(
        List.of(
            "-XX:+ExitOnOutOfMemoryError",
            "-javaagent:" + agent(),
            "-Djava.io.tmpdir=" + tmp(),
            "-Dlog4j.configuration=" + LOGGING,
            "-Doozie.home.dir=" + tmp(),
            "-Doozie.config.dir=" + folder.conf(),
            "-Doozie.data.dir=" + folder.root().resolve("data/oozie"),
            "-Doozie.log.dir=" + logs(),
            "-Dderby.stream.error.file=" + logs().resolve("derby.log"),
            "-cp",
            folder.conf() + ":" + lib() + "/*:" + hbaseJars() + "/*",
            "io.meterflow.sandbox.server.Server",
            folder.readyFile().toString(),
            oozieJars().toString()));
    return command;
  }

  private List<String> sharedOptions() {
    List<String> options =
        new ArrayList<>(
            List.of(
                "-XX:+UseParallelGC",
                "-XX:-UsePerfData",
                "-Dfile.encoding=UTF-8",
                "-Djava.net.preferIPv4Stack=true"));
    if (folder.isSecure()) {
      options.add("-Djava.security.krb5.conf=" + folder.krb5Conf());
    }
    Stream.of(System.getenv().getOrDefault("METERFLOW_SANDBOX_OPTS", "").split("\\s+"))
        .filter(option -> !option.isEmpty())
        .forEach(options::add);
    return options;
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

  private Path hbaseJars() {
    return folder.root().resolve("hbase-lib");
  }

  private Path oozieJars() {
    return folder.root().resolve("oozie-lib");
  }

  private Path tmp() {
    return folder.root().resolve("tmp");
  }

  private Path agent() {
    return lib().resolve("meterflow-sandbox.jar");
  }
}
