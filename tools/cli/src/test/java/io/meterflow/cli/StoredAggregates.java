package io.meterflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.engine.Md5;
import io.meterflow.engine.fold.AggregateRow;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.Granularity;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.aggregates.AggregateCells;
import io.meterflow.tables.aggregates.AggregateKeys;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;

/** An aggregate table of several regions in the sandbox, and commands on it in this JVM. */
final class StoredAggregates implements AutoCloseable {
  static final Path DAIAD = TestSandbox.CHECKOUT.resolve("jobs/aggregate/src/test/resources/daiad");

  final Tables tables;
  private final String name;
  private final List<Put> pending = new ArrayList<>();

  StoredAggregates(String name) throws IOException, InterruptedException {
    this.name = name;
    TableSettings settings =
        TableSettings.from(
            Settings.DEFAULTS.with("daiad.hbase.table.output", name), Dataset.READINGS);
    tables = Tables.open(TestSandbox.conf(), settings);
    tables.create(settings.aggregates(), settings.familyBytes(), Md5.splits(3));
  }

  /** Adds a row as Meterflow writes it. The keys are the group's and the area's, joined. */
  void add(String keys, Granularity granularity, String start, AggregateRow row)
      throws IOException {
    LocalDateTime time = LocalDateTime.parse(start);
    int bucket = granularity.firstBucketOf((int) time.toLocalDate().toEpochDay()) + time.getHour();
    byte[] key = new AggregateKeys(Md5.of(keys)).row(granularity, bucket);
    Put put = new Put(key);
    for (Cell cell : AggregateCells.encode(key, tables.settings().familyBytes(), 1, row)) {
      put.add(cell);
    }
    pending.add(put);
  }

  /** Adds the cells that DAIAD's job wrote. */
  void addDump(String file) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(DAIAD.resolve(file)))) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        String[] cell = line.split("\t");
        pending.add(
            new Put(HexFormat.of().parseHex(cell[0]))
                .addColumn(
                    tables.settings().familyBytes(),
                    cell[1].getBytes(UTF_8),
                    HexFormat.of().parseHex(cell[2])));
      }
    }
  }

  void flush() throws IOException {
    try (Table table = tables.table(tables.settings().aggregates())) {
      table.put(pending);
    }
    pending.clear();
  }

  String setting() {
    return "daiad.hbase.table.output=" + name;
  }

  /** The line is split at spaces. The words after it are passed as they are. */
  Shell.Exit meterflow(String line, Object... words) {
    return Shell.inThisProcess(
        Stream.concat(
                Stream.of(line.replaceFirst(" ", " " + setting() + " ").split(" ")),
                Stream.of(words))
            .toArray());
  }

  @Override
  public void close() throws IOException {
    tables.close();
  }
}
