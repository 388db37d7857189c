package io.meterflow.cli;

import static org.apache.hadoop.hbase.util.Bytes.toBytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.runtime.Background;
import io.meterflow.runtime.cluster.SandboxFolder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.compress.Compression.Algorithm;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Its name makes it run first, before the other tests have left their many regions to reopen. */
class AbruptStopIT {
  private static final SandboxFolder SANDBOX = TestSandbox.folder();
  private static final TableName TABLE = TableName.valueOf("kept");
  private static final List<Algorithm> CODECS = List.of(Algorithm.LZ4, Algorithm.SNAPPY);

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void openShell() {
    shell = Shell.in(folder, SANDBOX.root());
  }

  @Test
  void dataOutlastsAKillTakenPortsAndARestart() throws Exception {
    Files.writeString(folder.resolve("kept.txt"), "kept");
    shell.meterflow("fs -put kept.txt /kept.txt").succeeded();
    try (Connection hbase = connect();
        Admin admin = hbase.getAdmin()) {
      TableDescriptorBuilder table = TableDescriptorBuilder.newBuilder(TABLE);
      for (Algorithm codec : CODECS) {
        table.setColumnFamily(
            ColumnFamilyDescriptorBuilder.newBuilder(toBytes(codec.name()))
                .setCompressionType(codec)
                .build());
      }
      admin.createTable(table.build());
      put(hbase, "flushed");
      admin.flush(TABLE);
      put(hbase, "only in the log");
    }
    int port = FileSystem.getDefaultUri(TestSandbox.conf()).getPort();

    ProcessHandle server = SANDBOX.server().orElseThrow();
    server.destroyForcibly();
    assertThat(shell.meterflow("sandbox status").out()).contains("is not running");
    try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      List<String> twoAtOnce = Background.map(List.of(1, 2), unused -> up());
      assertThat(twoAtOnce)
          .allMatch(out -> out.contains("is running") && !out.contains(":" + port))
          .filteredOn(out -> out.contains("Starting"))
          .hasSize(1);
    }
    assertKept();

    assertThat(shell.meterflow("sandbox down").succeeded()).contains("has stopped");
    assertThat(SANDBOX.server()).isEmpty();
    up();
    assertKept();
  }

  private String up() throws IOException {
    try {
      return shell.meterflow("sandbox up").succeeded();
    } catch (InterruptedException interrupted) {
      throw new IOException(interrupted);
    }
  }

  private static Connection connect() throws IOException {
    return ConnectionFactory.createConnection(
        HBaseConfiguration.addHbaseResources(TestSandbox.conf()));
  }

  private static void put(Connection hbase, String row) throws IOException {
    try (Table table = hbase.getTable(TABLE)) {
      for (Algorithm codec : CODECS) {
        table.put(
            new Put(toBytes(row)).addColumn(toBytes(codec.name()), toBytes("q"), toBytes(row)));
      }
    }
  }

  private void assertKept() throws Exception {
    assertThat(shell.meterflow("fs -cat /kept.txt").succeeded()).isEqualTo("kept");
    try (Connection hbase = connect();
        Table table = hbase.getTable(TABLE)) {
      for (String row : List.of("flushed", "only in the log")) {
        for (Algorithm codec : CODECS) {
          assertThat(table.get(new Get(toBytes(row))).getValue(toBytes(codec.name()), toBytes("q")))
              .isEqualTo(toBytes(row));
        }
      }
    }
  }
}
