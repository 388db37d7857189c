package io.meterflow.benchmarks;

import io.meterflow.daiad.layout.Reading;
import io.meterflow.daiad.layout.ReadingCells;
import io.meterflow.daiad.layout.ReadingKeys;
import io.meterflow.engine.Md5;
import io.meterflow.tables.TableSettings;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.BufferedMutatorParams;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * One client that puts a sample's readings into both tables, in batches. Its arguments are the
 * file, the table by time whose compression and splits to copy, and the new table by time.
 */
public final class PutsPeer {
  private static final long BUFFER_BYTES = 8 << 20;

  private PutsPeer() {}

  public static void main(String[] arguments) throws IOException {
    TableSettings model = TableChores.named(arguments[1]);
    TableSettings names = TableChores.named(arguments[2]);
    try (Connection hbase = ConnectionFactory.createConnection();
        Admin admin = hbase.getAdmin()) {
      admin.cloneTableSchema(model.byTime(), names.byTime(), true);
      admin.cloneTableSchema(model.byMeter(), names.byMeter(), true);
      load(Path.of(arguments[0]), names, hbase);
    }
  }

  private static void load(Path file, TableSettings names, Connection hbase) throws IOException {
    ReadingCells cells = new ReadingCells(names);
    Map<String, Md5> digests = new HashMap<>();
    long stamp = System.currentTimeMillis();
    try (BufferedReader lines = Files.newBufferedReader(file);
        BufferedMutator byTime = batches(hbase, names.byTime());
        BufferedMutator byMeter = batches(hbase, names.byMeter())) {
      lines.readLine();
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String[] fields = line.split(";");
        byte[] serial = Bytes.toBytes(fields[0]);
        Md5 meter = digests.computeIfAbsent(fields[0], Md5::of);
        long second = Instant.parse(fields[1]).getEpochSecond();
        Reading reading =
            new Reading(second, Double.parseDouble(fields[2]), Float.parseFloat(fields[3]));
        long bucket = cells.keys().bucketOf(second);
        int partition = ReadingKeys.partitionOf(second, 0, names.partitions());
        byTime.mutate(
            put(cells, ReadingKeys.byTime(partition, bucket, meter), serial, reading, stamp));
        byMeter.mutate(put(cells, ReadingKeys.byMeter(meter, bucket), serial, reading, stamp));
      }
    }
  }

  private static BufferedMutator batches(Connection hbase, TableName name) throws IOException {
    return hbase.getBufferedMutator(new BufferedMutatorParams(name).writeBufferSize(BUFFER_BYTES));
  }

  private static Put put(
      ReadingCells layout, byte[] row, byte[] serial, Reading reading, long stamp)
      throws IOException {
    List<Cell> cells = new ArrayList<>();
    layout.encode(row, serial, reading, false, stamp, cells);
    Put put = new Put(row, true);
    for (Cell cell : cells) {
      put.add(cell);
    }
    return put;
  }
}
