package io.meterflow.tables;

import static java.util.stream.Collectors.joining;

import io.meterflow.runtime.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.NamespaceDescriptor;
import org.apache.hadoop.hbase.NamespaceExistException;
import org.apache.hadoop.hbase.NamespaceNotFoundException;
import org.apache.hadoop.hbase.TableExistsException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.compress.Compression;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.security.AccessDeniedException;
import org.apache.hadoop.hbase.util.Bytes;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A connection to one dataset's tables. */
public final class Tables implements Closeable {
  /** The key in a table's descriptor that says that it has only a part of its backup's rows. */
  public static final String RESTORING = "meterflow.restoring";

  private static final Logger LOG = LoggerFactory.getLogger(Tables.class);

  /** The table by time is read in long runs, and each block has a fixed cost. */
  private static final int LONG_SCAN_BLOCK_BYTES = 192 << 10;

  private final Connection connection;
  private final TableSettings settings;

  private final Closeable watchdog;

  private Tables(Connection connection, TableSettings settings, Closeable watchdog) {
    this.connection = connection;
    this.settings = settings;
    this.watchdog = watchdog;
  }

  /** Connects from a task, which may rely on the client's checks. */
  public static Tables connect(Configuration conf, TableSettings settings) throws IOException {
    return new Tables(ConnectionFactory.createConnection(conf), settings, () -> {});
  }

  /**
   * Connects from a command, whose thread is interrupted if HBase falls silent. It adds HBase's
   * defaults to the configuration.
   */
  public static Tables open(Configuration conf, TableSettings settings)
      throws IOException, InterruptedException {
    HBaseConfiguration.addHbaseResources(conf);
    NetworkThreads.useFor(conf);
    Connection connection = FirstAnswer.await(conf, settings);
    return new Tables(connection, settings, new Watchdog(connection, settings.patience()));
  }

  /** Other tables on this connection. Closing either closes both. */
  public Tables sibling(TableSettings other) {
    return new Tables(connection, other, watchdog);
  }

  public TableSettings settings() {
    return settings;
  }

  public Configuration conf() {
    return connection.getConfiguration();
  }

  public Connection connection() {
    return connection;
  }

  public Admin admin() throws IOException {
    return connection.getAdmin();
  }

  public Table table(TableName name) throws IOException {
    return connection.getTable(name);
  }

  /** Whether a table exists. Throws if it does and cannot be used. */
  public boolean exists(TableName name) throws IOException {
    try (Admin admin = admin()) {
      if (!admin.tableExists(name)) {
        return false;
      }
      if (!admin.isTableEnabled(name)) {
        throw new BadInputException("The table " + name + " is disabled. Enable it.");
      }
      try {
        TableDescriptor table = admin.getDescriptor(name);
        familyIn(table);
        if (table.getValue(RESTORING) != null) {
          throw new BadInputException(
              "The restore of "
                  + name
                  + " has not finished. If it was stopped, run 'meterflow restore' again.");
        }
      } catch (AccessDeniedException hidden) {
        // The right to read or write a table does not cover its descriptor.
        LOG.debug("Cannot check the column families of {}", name, hidden);
      }
      return true;
    }
  }

  /** The same for a table that must exist. The remedy is a sentence. */
  public void require(TableName name, String remedy) throws IOException {
    if (!exists(name)) {
      throw new BadInputException("There is no table " + name + ". " + remedy);
    }
  }

  /** How a table stores its cells, and for how long. */
  public ColumnFamilyDescriptor family(TableName name) throws IOException {
    try (Admin admin = admin()) {
      return familyIn(admin.getDescriptor(name));
    }
  }

  private ColumnFamilyDescriptor familyIn(TableDescriptor table) {
    byte[] family = settings.familyOf(table.getTableName());
    if (!table.hasColumnFamily(family)) {
      throw new BadInputException(
          "The table "
              + table.getTableName()
              + " has no column family "
              + BadInputException.quote(Bytes.toString(family))
              + ", only "
              + table.getColumnFamilyNames().stream().map(Bytes::toString).collect(joining(", "))
              + ". Set daiad.hbase.column-family.");
    }
    return table.getColumnFamily(family);
  }

  public static void requireKnownFormat(TableName table, int format, int known) {
    if (format > known) {
      throw new BadInputException(
          "%s has format %d, and this Meterflow knows format %d. Use the version that wrote it."
              .formatted(table, format, known));
    }
  }

  public ResultScanner scan(TableName name, Scan scan) throws IOException {
    try (Table table = table(name)) {
      return table.getScanner(scan);
    }
  }

  public Result get(TableName name, Get get) throws IOException {
    try (Table table = table(name)) {
      return table.get(get);
    }
  }

  public void put(TableName name, List<Put> puts) throws IOException {
    try (BufferedMutator table = connection.getBufferedMutator(name)) {
      table.mutate(puts);
    }
  }

  /** Receives the rows of a scan. */
  @FunctionalInterface
  public interface RowVisitor {
    void visit(Result row) throws IOException;
  }

  public void forEachRow(TableName name, Scan scan, RowVisitor visitor) throws IOException {
    try (ResultScanner rows = scan(name, scan)) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        visitor.visit(row);
      }
    }
  }

  public boolean isEmpty(TableName name) throws IOException {
    try (ResultScanner rows = scan(name, new Scan().setOneRowLimit())) {
      return rows.next() == null;
    }
  }

  /** Creates a compressed table and its namespace, unless another run just has. */
  public void create(TableName name, byte[] family, List<byte[]> splits) throws IOException {
    TableDescriptor table =
        TableDescriptorBuilder.newBuilder(name)
            .setColumnFamily(
                ColumnFamilyDescriptorBuilder.newBuilder(family)
                    // Snappy comes with every Hadoop, where LZ4 and Zstandard need a library more.
                    .setCompressionType(Compression.Algorithm.SNAPPY)
                    .setDataBlockEncoding(DataBlockEncoding.PREFIX)
                    .setBloomFilterType(BloomType.NONE)
                    .setBlocksize(
                        name.equals(settings.byTime())
                            ? LONG_SCAN_BLOCK_BYTES
                            : HConstants.DEFAULT_BLOCKSIZE)
                    .build())
            .build();
    create(table, splits);
  }

  /** The same with given settings. */
  public void create(TableDescriptor table, List<byte[]> splits) throws IOException {
    TableName name = table.getTableName();
    try (Admin admin = admin()) {
      try {
        createTable(admin, table, splits);
      } catch (NamespaceNotFoundException absent) {
        // Even asking whether a namespace exists needs more rights than creating a table in it.
        createNamespace(admin, name.getNamespaceAsString());
        createTable(admin, table, splits);
      }
    } catch (AccessDeniedException denied) {
      throw new BadInputException(
          "Cannot create the table "
              + name
              + ". It needs the namespace "
              + name.getNamespaceAsString()
              + ", and the right C on it. Ask HBase's administrator for both.",
          denied);
    }
  }

  private static void createTable(Admin admin, TableDescriptor table, List<byte[]> splits)
      throws IOException {
    try {
      admin.createTable(table, splits.isEmpty() ? null : splits.toArray(byte[][]::new));
    } catch (TableExistsException createdMeanwhile) {
      LOG.debug("Another run has created {}", table.getTableName(), createdMeanwhile);
    }
  }

  /** Throws if it exists and cannot be used. */
  public void createIfMissing(TableName name, List<byte[]> splits) throws IOException {
    if (!exists(name)) {
      create(name, settings.familyOf(name), splits);
    }
  }

  private static void createNamespace(Admin admin, String namespace) throws IOException {
    try {
      admin.createNamespace(NamespaceDescriptor.create(namespace).build());
    } catch (NamespaceExistException createdMeanwhile) {
      LOG.debug("Another run has created {}", namespace, createdMeanwhile);
    }
  }

  @Override
  public void close() throws IOException {
    try (connection) {
      watchdog.close();
    }
  }
}
