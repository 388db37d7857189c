package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.security.access.Permission;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;

/**
 * Users with no more rights than the manual asks for, on clusters that bar snapshots and HFiles.
 */
class RightsIT extends WithTables {
  /** Enough readings for an ingest to want snapshots and HFiles. */
  private static final int METERS = 220;

  private static final int HOURS = 480;
  private static final long JUNE = TestTables.second("2024-06-01T00:00");

  private Shell.Exit as(String user, String command, Object... words) throws IOException {
    return TestAdministrator.as(
        UserGroupInformation.createRemoteUser(user),
        () ->
            tables.run(
                command,
                Stream.concat(Stream.of(words), Stream.of("hadoop.tmp.dir=" + folder.resolve(user)))
                    .toArray()));
  }

  /** Registers that rise by one in each hour, from 10 on. */
  private Path largeFile() throws IOException {
    return tables.file(
        "register",
        IntStream.range(0, METERS * HOURS)
            .mapToObj(
                line ->
                    (line / HOURS == 0 ? "A" : "M" + line / HOURS)
                        + ";2024-06-%02dT%02d:00+02:00;%d"
                            .formatted(1 + line % HOURS / 24, line % 24, 10 + line % HOURS))
            .toList());
  }

  private void assertLargeFileFollowsOn(Shell.Exit ingest) throws IOException {
    assertThat(ingest.succeeded()).contains("105,600 new");
    tables.rerun("2024-06-01", "meterflow.hbase.bulk=never", TestTables.AT_READING);
    assertThat(tables.sums("2024-06-01").get(2)).isEqualTo(3 + HOURS - 1);
  }

  private void ingestTheEve() throws IOException {
    // The later reading makes the mirror look into the table by time.
    tables.ingest("register", "A;" + (JUNE - 3600) + ";7", "Z;2024-06-30;1");
  }

  @Test
  void aReaderNeedsOnlyTheRightToRead() throws IOException {
    tables.ingest("difference", "A;2024-06-01;4");
    tables.aggregate();
    TestAdministrator.grant("analyst", Permission.newBuilder(tables.names.aggregates()), "R");
    assertThat(as("analyst", "query", "--group", "g", "--format", "csv").succeeded())
        .contains("2024-06-01T00:00,4,");

    TestAdministrator.grant("analyst", Permission.newBuilder("test"), "R");
    as(
            "analyst",
            "export",
            "--tables",
            "readings",
            "--groups",
            folder.resolve("groups.csv"),
            "--from",
            "2024-06-01",
            "--to",
            "2024-06-01",
            "--out",
            folder.resolve("out"))
        .succeeded();
    assertThat(Files.readString(folder.resolve("out/aggregates.csv")))
        .contains("DAY,2024-06-01T00:00,4,");
  }

  @Test
  void aMissingRightIsNamed() throws IOException {
    Path file = tables.file("difference", List.of("A;2024-06-01;4"));
    assertThat(
            tables
                .run("ingest", "--readings", file, "daiad.hbase.table.input=closed:by-time")
                .refused())
        .contains("the namespace closed, and the right C");

    tables.run("ingest", "--readings", file).succeeded();
    TestAdministrator.grant("writer", Permission.newBuilder("test"), "RW");
    tables.delete("A", JUNE);
    assertThat(
            as(
                    "writer",
                    "aggregate",
                    "--tables",
                    "readings",
                    "--groups",
                    folder.resolve("groups.csv"))
                .refused())
        .contains("the right C on that table");
    assertThat(as("nobody", "query", "--group", "g").failed())
        .contains("nobody", "action=READ")
        .doesNotContain("Exception");
    assertThat(
            tables.run("query", "--group", "g", "hbase.security.authentication=kerberos").refused())
        .contains("has no ticket", "kinit");
  }

  @Test
  void aSnapshotWhoseFilesAreClosedIsReadFromTheServers() throws IOException {
    ingestTheEve();
    // As HBase closes its folders under Kerberos. A snapshot can still be taken and linked.
    for (TableName table : List.of(tables.names.byTime(), tables.names.byMeter())) {
      TestAdministrator.hdfs()
          .setPermission(
              new org.apache.hadoop.fs.Path("/hbase/data/test", table.getQualifierAsString()),
              new FsPermission((short) 0700));
    }
    Path file = largeFile();
    assertThat(tables.run("ingest", "--readings", file, "meterflow.hbase.bulk=always").failed())
        .contains("Permission denied");
    // That run has made its commit, and left the mirror to this one.
    assertThat(tables.run("ingest", "--readings", file).succeeded())
        .contains("105,600 already there");
    assertThat(tables.cells(tables.names.byTime(), false)).hasSize(3 * (METERS * HOURS + 2));
  }

  @Test
  void aWriterWhoMayNotTakeSnapshotsOrLoadFilesUsesPuts() throws IOException {
    ingestTheEve();
    TestAdministrator.grant("writer", Permission.newBuilder("test"), "RW");
    TestAdministrator.makeHome("writer");
    assertLargeFileFollowsOn(as("writer", "ingest", "--readings", largeFile()));
  }

  @Test
  void aLoadThatTheServersRefuseIsRepeatedWithPuts() throws IOException {
    ingestTheEve();
    var staging = new org.apache.hadoop.fs.Path("/hbase/staging");
    TestAdministrator.hdfs().setPermission(staging, new FsPermission((short) 0700));
    try {
      assertLargeFileFollowsOn(tables.run("ingest", "--readings", largeFile()));
    } finally {
      TestAdministrator.hdfs().setPermission(staging, new FsPermission((short) 0711));
    }
  }

  @Test
  void aFileSystemThatTheClientLacksIsNotNeeded() throws IOException {
    ingestTheEve();
    assertLargeFileFollowsOn(
        tables.run(
            "ingest",
            "--readings",
            largeFile(),
            "hbase.rootdir=vendor://bucket/hbase",
            "fs.vendor.impl=com.example.Absent"));
  }
}
