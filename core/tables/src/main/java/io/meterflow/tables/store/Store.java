package io.meterflow.tables.store;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.Md5;
import io.meterflow.engine.MemberPacking;
import io.meterflow.engine.history.Commit;
import io.meterflow.engine.history.CommitLog;
import io.meterflow.engine.history.MeterChange;
import io.meterflow.meters.points.Installations;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/** The store of one dataset, and its commits. It may not exist yet. */
public final class Store {
  public static final byte[] FAMILY = Bytes.toBytes(TableSettings.OWN_FAMILY);

  /** The qualifier of a row that has one cell. */
  static final byte[] VALUE = {};

  private static final int FORMAT = 1;
  private static final byte[] COMMITS = Bytes.toBytes("c");
  private static final byte[] CHANGED_METERS = Bytes.toBytes("l");
  private static final byte[] METERS_FILES = Bytes.toBytes("i");
  private static final byte LIST = 'l';

  /** A run that is further behind than so many commits goes by days, not by meters. */
  private static final int LISTS_KEPT = 64;

  private final Tables tables;
  private boolean exists;
  private CommitLog commits = CommitLog.EMPTY;
  private final Map<Long, Installations> metersFiles =
      new HashMap<>(Map.of(0L, Installations.NONE));

  private Store(Tables tables) {
    this.tables = tables;
  }

  public static Store open(Tables tables) throws IOException {
    Store store = new Store(tables);
    store.exists = tables.exists(store.name());
    List<Commit> commits = new ArrayList<>();
    store.forEachRow(
        RowRanges.startingWith(COMMITS),
        row -> {
          Unpacker in = new Unpacker(row.value());
          Tables.requireKnownFormat(store.name(), in.smallCount(), FORMAT);
          commits.add(Commit.unpack(new Unpacker(in.bytes())));
        });
    store.commits = new CommitLog(commits);
    return store;
  }

  public void createIfMissing() throws IOException {
    if (!exists) {
      tables.create(name(), FAMILY, StoreCells.splits());
      exists = true;
    }
  }

  public TableName name() {
    return tables.settings().store();
  }

  public Tables tables() {
    return tables;
  }

  /** As they were when it was opened, with those made through this object. */
  public CommitLog commits() {
    return commits;
  }

  /** Whether it has had nothing but a meters file. */
  public boolean isEmpty() {
    return commits.commits().stream().allMatch(commit -> commit.kind() == Commit.Kind.METERS_FILE);
  }

  /** The list is of each changed meter's digest and times. Its last put is the commit point. */
  void commit(Commit commit, byte[] changedMeters) throws IOException {
    if (commit.kind() != Commit.Kind.MIGRATION) {
      put(
          List.of(
              Blobs.add(
                  new Put(row(CHANGED_METERS, commit.stamp()), commit.stamp()),
                  LIST,
                  changedMeters)));
    }
    int old = commits.commits().size() - LISTS_KEPT;
    if (old >= 0) {
      delete(
          List.of(
              new Delete(row(CHANGED_METERS, commits.commits().get(old).stamp()), commit.stamp())));
    }
    byte[] record = new Packer().count(FORMAT).bytes(commit.pack()).toByteArray();
    put(
        List.of(
            new Put(row(COMMITS, commit.stamp()), commit.stamp())
                .addColumn(FAMILY, VALUE, record)));
    commits = commits.with(commit);
  }

  /** The meters file that applies now. */
  public Installations metersFile() throws IOException {
    return metersFile(commits.metersFileAt(commits.latest()));
  }

  /** The one that a commit brought. */
  Installations metersFile(long stamp) throws IOException {
    if (!metersFiles.containsKey(stamp)) {
      byte[] packed = Blobs.read(get(new Get(row(METERS_FILES, stamp))), LIST).orElseThrow();
      metersFiles.put(stamp, MemberPacking.installations(new Unpacker(packed)));
    }
    return requireNonNull(metersFiles.get(stamp));
  }

  /** It counts once a commit has its stamp. */
  void putMetersFile(long stamp, Installations file, long timestamp) throws IOException {
    metersFiles.put(stamp, file);
    put(
        List.of(
            Blobs.add(
                new Put(row(METERS_FILES, stamp), timestamp),
                LIST,
                MemberPacking.pack(file, new Packer()).toByteArray())));
  }

  /** Each meter's changed times since a commit, unless a list is missing. */
  public Optional<Map<Md5, MeterChange>> changedMeters(long since) throws IOException {
    Map<Md5, MeterChange> meters = new HashMap<>();
    for (Commit commit : commits.after(since)) {
      Optional<byte[]> list = Blobs.read(get(new Get(row(CHANGED_METERS, commit.stamp()))), LIST);
      if (list.isEmpty()) {
        return Optional.empty();
      }
      for (Unpacker in = new Unpacker(list.get()); in.hasMore(); ) {
        meters.merge(Md5.unpack(in), MeterChange.unpack(in), MeterChange::addAll);
      }
    }
    return Optional.of(meters);
  }

  private static byte[] row(byte[] prefix, long stamp) {
    return Bytes.add(prefix, Bytes.toBytes(stamp));
  }

  public Result get(Get get) throws IOException {
    return exists ? tables.get(name(), get) : Result.EMPTY_RESULT;
  }

  void forEachRow(Scan scan, Tables.RowVisitor visitor) throws IOException {
    if (exists) {
      tables.forEachRow(name(), scan, visitor);
    }
  }

  public void put(List<Put> puts) throws IOException {
    if (!puts.isEmpty()) {
      createIfMissing();
      tables.put(name(), puts);
    }
  }

  void delete(List<Delete> deletes) throws IOException {
    try (Table table = tables.table(name())) {
      table.delete(new ArrayList<>(deletes));
    }
  }
}
