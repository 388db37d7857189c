package io.meterflow.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.meters.Dataset;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.bulk.CellSource;
import io.meterflow.tables.bulk.Snapshots;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.KeepDeletedCells;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A snapshot's files give the cells that the region servers give, whatever was done to them. */
class CellSourceIT extends WithTables {
  private static final byte[] FAMILY = Bytes.toBytes("cf");
  private static final int ROWS = 40;
  private static final long HOUR = Duration.ofHours(1).toMillis();

  private final long now = System.currentTimeMillis();

  @ParameterizedTest
  @CsvSource({
    "1, NONE, plain",
    "2, PREFIX, expiring",
    "3, FAST_DIFF, keeping deleted cells",
    "4, ROW_INDEX_V1, ordered by arrival",
    "5, DIFF, with large values apart"
  })
  void bothSourcesAgreeWithAScan(long seed, DataBlockEncoding encoding, String kind)
      throws Exception {
    Random random = new Random(seed);
    TableName name = tables.names.byTime();
    try (Admin admin = tables.hbase.admin();
        Table table = tables.hbase.table(name)) {
      create(admin, encoding, kind);
      for (int file = 0; file < 4; file++) {
        for (int change = 0; change < 250; change++) {
          change(table, random);
        }
        if (file < 3) {
          admin.flush(name);
        }
        if (file == 1) {
          admin.splitRegionAsync(admin.getRegions(name).get(0).getRegionName(), row(17)).get();
        }
      }
    }
    Job job = Job.getInstance(tables.hbase.conf());
    TableSettings strict =
        TableSettings.from(
            Settings.DEFAULTS.with("meterflow.hbase.bulk", "always"), Dataset.READINGS);
    try (Snapshots snapshot =
            Snapshots.offerTo(job, tables.hbase.sibling(strict), List.of(name), true);
        CellSource files = new CellSource(job.getConfiguration(), strict, name);
        CellSource servers = new CellSource(tables.hbase.conf(), tables.names, name)) {
      assertThat(scan(List.of(RowRanges.of(row(0), row(ROWS))))).hasSizeGreaterThan(40);
      for (int round = 0; round < 10; round++) {
        List<RowRange> ranges = ranges(random);

        List<String> expected = scan(ranges);
        assertThat(read(files, ranges)).isEqualTo(expected);
        assertThat(read(servers, ranges)).isEqualTo(expected);
      }
    }
  }

  /** With no compaction, the daughters of a split go on sharing their parent's files. */
  private void create(Admin admin, DataBlockEncoding encoding, String kind) throws IOException {
    tables.hbase.createIfMissing(tables.names.byTime(), List.of());
    tables.drop(tables.names.byTime());
    ColumnFamilyDescriptorBuilder family =
        ColumnFamilyDescriptorBuilder.newBuilder(FAMILY)
            .setDataBlockEncoding(encoding)
            .setBlocksize(1024)
            .setMaxVersions(3);
    switch (kind) {
      case "expiring" -> family.setTimeToLive(4 * 3600 + 1800);
      case "keeping deleted cells" ->
          family.setKeepDeletedCells(KeepDeletedCells.TRUE).setTimeToLive(9000).setMinVersions(1);
      case "ordered by arrival" -> family.setNewVersionBehavior(true);
      case "with large values apart" -> family.setMobEnabled(true).setMobThreshold(0);
      default -> {}
    }
    admin.createTable(
        TableDescriptorBuilder.newBuilder(tables.names.byTime())
            .setCompactionEnabled(false)
            .setColumnFamily(family.build())
            .build());
  }

  private void change(Table table, Random random) throws IOException {
    byte[] row = row(random.nextInt(ROWS));
    byte[] column = {(byte) random.nextInt(5)};
    long time = now - HOUR * random.nextInt(8);
    Put put = new Put(row).addColumn(FAMILY, column, time, Bytes.toBytes(random.nextInt()));
    switch (random.nextInt(40)) {
      case 0 -> table.delete(new Delete(row).addFamily(FAMILY, time));
      case 1 -> table.delete(new Delete(row).addFamilyVersion(FAMILY, time));
      case 2, 3, 4 -> table.delete(new Delete(row).addColumns(FAMILY, column, time));
      case 5, 6, 7 -> table.delete(new Delete(row).addColumn(FAMILY, column, time));
      case 8, 9, 10 -> table.put(put.setTTL(3 * HOUR / 2));
      default -> table.put(put);
    }
  }

  private static List<RowRange> ranges(Random random) {
    List<RowRange> ranges = new ArrayList<>();
    int longest = random.nextBoolean() ? 2 : ROWS;
    for (int from = random.nextInt(ROWS / 2); from < ROWS && ranges.size() < 9; ) {
      int to = from + 1 + random.nextInt(longest);
      ranges.add(RowRanges.of(row(from), row(to)));
      from = to + random.nextInt(4);
    }
    return ranges;
  }

  private List<String> scan(List<RowRange> ranges) throws IOException {
    List<String> seen = new ArrayList<>();
    for (RowRange range : ranges) {
      Scan scan = new Scan().withStartRow(range.getStartRow()).withStopRow(range.getStopRow());
      try (ResultScanner rows = tables.hbase.scan(tables.names.byTime(), scan)) {
        for (Result row : rows) {
          row.listCells().forEach(cell -> seen.add(describe(cell)));
        }
      }
      seen.add("end of " + ranges.indexOf(range));
    }
    return seen;
  }

  private static List<String> read(CellSource source, List<RowRange> ranges) throws IOException {
    List<String> seen = new ArrayList<>();
    source.read(
        ranges,
        new CellSource.Visitor() {

          @Override
          public void visit(Result row) {
            row.listCells().forEach(cell -> seen.add(describe(cell)));
          }

          @Override
          public void endOfRange(int index) {
            seen.add("end of " + index);
          }
        });
    return seen;
  }

  private static String describe(Cell cell) {
    return Stream.of(
            CellUtil.cloneRow(cell), CellUtil.cloneQualifier(cell), CellUtil.cloneValue(cell))
        .map(Bytes::toHex)
        .collect(joining(" ", "", " " + cell.getTimestamp()));
  }

  private static byte[] row(int number) {
    return Bytes.toBytes(number);
  }
}
