package io.meterflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.meterflow.results.ResultReader;
import io.meterflow.runtime.cluster.Cluster;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.oozie.client.OozieClient;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.wiser.Wiser;

/**
 * A root and tables of its own on the sandbox, with the commands and the file job to check them by.
 */
final class TestPipeline {
  static final ZoneId ATHENS = ZoneId.of("Europe/Athens");

  final String root;
  final Path folder;
  final FileSystem hdfs = FileSystem.get(TestSandbox.conf());
  final OozieClient oozie = new OozieClient(TestSandbox.conf().get(Cluster.SANDBOX_OOZIE));
  private final String stem;

  /** The files that count, by landing day. */
  private final SortedMap<LocalDate, Map<String, Path>> delivered = new TreeMap<>();

  private int files;

  TestPipeline(String name, Path folder) throws IOException {
    this.folder = folder;
    root = "/" + name;
    TestAdministrator.openNamespace(name);
    stem = name + ":meter-measurements";
    Files.write(
        folder.resolve("groups.csv"),
        Stream.of("UTILITY;u;;A", "UTILITY;u;;B", "UTILITY;u;;C", "SET;s;;B")
            .map(line -> line + ";" + ATHENS)
            .toList());
    Files.write(folder.resolve("users.csv"), List.of("A;ka;first", "B;kb;second"));
    run("stage", "--groups", folder.resolve("groups.csv"), "--users", folder.resolve("users.csv"))
        .succeeded();
  }

  /** Runs a command in this JVM. The line is split at spaces. */
  Shell.Exit run(String line, Object... words) {
    return Shell.inThisProcess(
        Stream.of(Stream.of(line.split(" ")), Stream.of(words), Stream.of("meterflow.root=" + root))
            .flatMap(part -> part)
            .toArray());
  }

  /** The same through bin/meterflow. */
  Shell.Exit launch(String line) throws IOException, InterruptedException {
    return Shell.in(folder, TestSandbox.folder().root()).meterflow(line, "meterflow.root=" + root);
  }

  String deploy(Object... words) {
    return run(
            "deploy daiad.hbase.table.input="
                + stem
                + "-by-time daiad.hbase.table.output="
                + stem
                + "-aggregate",
            words)
        .succeeded();
  }

  /** One that gets the mail of the sandbox's Oozie. */
  static Wiser startMailServer() {
    Configuration site = new Configuration(false);
    site.addResource(
        new org.apache.hadoop.fs.Path(
            TestSandbox.folder().conf().resolve("oozie-site.xml").toUri()));
    Wiser mail =
        Wiser.create(
            SMTPServer.port(site.getInt("oozie.email.smtp.port", 0))
                .bindAddress(InetAddress.getLoopbackAddress()));
    mail.start();
    return mail;
  }

  /** A register for each hour of a local day, which rises by a step. */
  static List<String> hours(String serial, String day, double step) {
    ZonedDateTime start = LocalDate.parse(day).atStartOfDay(ATHENS);
    return Stream.iterate(
            start, time -> time.isBefore(start.plusDays(1)), time -> time.plusHours(1))
        .map(
            time ->
                serial
                    + ";"
                    + time.toLocalDateTime()
                    + ";"
                    + (time.toEpochSecond() / 3600 - 470_000) * step)
        .toList();
  }

  Path file(String values, List<String> lines) throws IOException {
    return Files.writeString(
        folder.resolve("in" + files++ + ".csv"),
        "serial;time;" + values + "\n" + String.join("\n", lines) + "\n");
  }

  String stage(String day, String dataset, Path file) {
    delivered.computeIfAbsent(LocalDate.parse(day), none -> new HashMap<>()).put(dataset, file);
    return run("stage --day " + day + " --" + dataset, file).succeeded();
  }

  String stageReadings(String day, List<List<String>> lines) throws IOException {
    return stage(day, "readings", file("register", lines.stream().flatMap(List::stream).toList()));
  }

  org.apache.hadoop.fs.Path path(String place, String day) {
    return new org.apache.hadoop.fs.Path(root + "/" + place + "/" + day.replace('-', '/'));
  }

  /** Lands a file as a head-end would, unchecked. */
  void land(String day, String name, String text) throws IOException {
    try (OutputStream out =
        hdfs.create(new org.apache.hadoop.fs.Path(path("landing", day), name))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  String exported(String day, String name) throws IOException {
    try (InputStream in = hdfs.open(new org.apache.hadoop.fs.Path(path("exports", day), name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  int revision(String day) throws IOException {
    return new ObjectMapper().readTree(exported(day, "summary.json")).get("revision").asInt();
  }

  String status(String day) {
    return run("status --from " + day + " --to " + day)
        .succeeded()
        .lines()
        .filter(line -> line.startsWith(day))
        .findAny()
        .orElse("");
  }

  void awaitStatus(String day, String text) throws Exception {
    await(() -> status(day).contains(text), () -> day + " is not " + text + ": " + status(day));
  }

  static void await(Callable<Boolean> condition, Supplier<String> complaint) throws Exception {
    for (Instant limit = Instant.now().plusSeconds(600); !condition.call(); Thread.sleep(300)) {
      assertThat(Instant.now()).as(complaint).isBefore(limit);
    }
  }

  /** Checks a day's export against the file job over every file that counts now. */
  void assertEqualsFileJob(String day) throws IOException {
    Path out = folder.resolve("expected");
    List<Object> words =
        new ArrayList<>(
            List.of(
                "--groups",
                folder.resolve("groups.csv"),
                "--users",
                folder.resolve("users.csv"),
                "--out",
                out));
    delivered
        .values()
        .forEach(
            kinds -> kinds.forEach((dataset, file) -> words.addAll(List.of("--" + dataset, file))));
    run("aggregate --from " + day + " --to " + day, words.toArray()).succeeded();
    try (Stream<Path> all = Files.list(out)) {
      List<Path> expected = all.filter(file -> file.toString().endsWith(".csv")).toList();
      assertThat(expected).hasSizeGreaterThan(1);
      for (Path file : expected) {
        assertThat(exported(day, file.getFileName().toString()))
            .as(day + " " + file.getFileName())
            .isEqualTo(Files.readString(file));
      }
    }
  }

  /** The files and tables in which some text is found, packed or not. */
  Set<String> placesOf(String text) throws IOException {
    Set<String> places = new TreeSet<>();
    for (RemoteIterator<LocatedFileStatus> files =
            hdfs.listFiles(new org.apache.hadoop.fs.Path(root), true);
        files.hasNext(); ) {
      org.apache.hadoop.fs.Path file = files.next().getPath();
      if (!file.toString().contains("/releases/") && contentsOf(file).contains(text)) {
        places.add(file.toUri().getPath());
      }
    }
    TestAdministrator.onHBase(
        admin -> {
          for (TableName table : admin.listTableNamesByNamespace(root.substring(1))) {
            try (Table cells = admin.getConnection().getTable(table);
                ResultScanner rows = cells.getScanner(new Scan())) {
              for (Result row : rows) {
                Stream.of(row.rawCells())
                    .filter(cell -> Bytes.toString(CellUtil.cloneValue(cell)).contains(text))
                    .forEach(cell -> places.add(table.toString()));
              }
            }
          }
        });
    return places;
  }

  private String contentsOf(org.apache.hadoop.fs.Path file) throws IOException {
    StringBuilder text = new StringBuilder();
    if (file.getName().endsWith(".parquet")) {
      ResultReader.forEach(file, TestSandbox.conf(), row -> text.append(row.cells()));
    } else if (file.getName().startsWith("part-")) {
      try (SequenceFile.Reader meters =
          new SequenceFile.Reader(TestSandbox.conf(), SequenceFile.Reader.file(file))) {
        for (BytesWritable key = new BytesWritable(); meters.next(key); ) {
          text.append(Bytes.toString(key.copyBytes()));
        }
      }
    } else {
      try (InputStream in = hdfs.open(file)) {
        text.append(Bytes.toString(in.readAllBytes()));
      }
    }
    return text.toString();
  }
}
