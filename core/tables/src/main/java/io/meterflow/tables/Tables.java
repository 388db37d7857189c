package io.meterflow.tables;

import static java.util.stream.Collectors.joining;

import io.meterflow.runtime.Background;
import io.meterflow.runtime.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.NamespaceDescriptor;
import org.apache.hadoop.hbase.NamespaceExistException;
import org.apache.hadoop.hbase.NamespaceNotFoundException;
import org.apache.hadoop.hbase.TableExistsException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.compress.Compression;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.util.Bytes;

/** A connection to one dataset's tables. */
public final class Tables implements Closeable {
  /** HBase's client would retry for many minutes. */
  private static final Duration ANSWER_TIME = Duration.ofSeconds(10);

  /** The table by time is read in long runs, and each block has a fixed cost. */
  private static final int LONG_SCAN_BLOCK_BYTES = 192 << 10;

  private final Connection connection;
  private final TableSettings settings;

  private Tables(Connection connection, TableSettings settings) {
    this.connection = connection;
    this.settings = settings;
  }

  /** Connects from a task, which may rely on the client's checks. */
  public static Tables connect(Configuration conf, TableSettings settings) throws IOException {
    return new Tables(ConnectionFactory.createConnection(conf), settings);
  }

  /**
   * Connects from a command, or says within seconds that HBase is not there. It adds HBase's
   * defaults to the configuration.
   */
  public static Tables open(Configuration conf, TableSettings settings)
      throws IOException, InterruptedException {
    HBaseConfiguration.addHbaseResources(conf);
    NetworkThreads.useFor(conf);
    Background<Tables> opening =
        Background.start(
            () -> {
              Tables tables = connect(conf, settings);
              try (Admin admin = tables.admin()) {
                admin.tableExists(settings.byTime());
                return tables;
              } catch (IOException failed) {
                tables.close();
                throw failed;
              }
            });
    try {
      return opening.await(ANSWER_TIME);
    } catch (TimeoutException | IOException silent) {
      throw new IOException(
          "HBase does not answer through ZooKeeper at "
              + conf.get(HConstants.ZOOKEEPER_QUORUM)
              + ", port "
              + conf.get(HConstants.ZOOKEEPER_CLIENT_PORT)
              + (silent instanceof IOException
                  ? " (" + String.valueOf(silent.getMessage()).lines().findFirst().orElse("") + ")"
                  : "")
              + ". Check that it runs, and the settings hbase.zookeeper.quorum and"
              + " hbase.zookeeper.property.clientPort.",
          silent);
    }
  }

  /** Other tables on this connection. Closing either closes both. */
  public Tables sibling(TableSettings other) {
    return new Tables(connection, other);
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

  /**
   * The column family of one of DAIAD's tables, if the table exists. Throws if it cannot be used.
   */
  public Optional<ColumnFamilyDescriptor> find(TableName name) throws IOException {
    try (Admin admin = admin()) {
      if (!admin.tableExists(name)) {
        return Optional.empty();
      }
      if (!admin.isTableEnabled(name)) {
        throw new BadInputException("The table " + name + " is disabled. Enable it.");
      }
      TableDescriptor table = admin.getDescriptor(name);
      if (!table.hasColumnFamily(settings.familyBytes())) {
        throw new BadInputException(
            "The table "
                + name
                + " has no column family "
                + BadInputException.quote(settings.family())
                + ", only "
                + table.getColumnFamilyNames().stream().map(Bytes::toString).collect(joining(", "))
                + ". Set daiad.hbase.column-family.");
      }
      return Optional.of(table.getColumnFamily(settings.familyBytes()));
    }
  }

  /** The same for a table that must exist. The remedy is a sentence. */
  public ColumnFamilyDescriptor require(TableName name, String remedy) throws IOException {
    return find(name)
        .orElseThrow(() -> new BadInputException("There is no table " + name + ". " + remedy));
  }

  public ResultScanner scan(TableName name, Scan scan) throws IOException {
    try (Table table = table(name)) {
      return table.getScanner(scan);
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
    try (Admin admin = admin()) {
      createNamespace(admin, name.getNamespaceAsString());
      try {
        admin.createTable(table, splits.isEmpty() ? null : splits.toArray(byte[][]::new));
      } catch (TableExistsException createdMeanwhile) {
        admin.getDescriptor(name);
      }
    }
  }

  /** For one of DAIAD's tables. Throws if it exists and cannot be used. */
  public void createIfMissing(TableName name, List<byte[]> splits) throws IOException {
    if (find(name).isEmpty()) {
      create(name, settings.familyBytes(), splits);
    }
  }

  private static void createNamespace(Admin admin, String namespace) throws IOException {
    try {
      admin.getNamespaceDescriptor(namespace);
    } catch (NamespaceNotFoundException absent) {
      try {
        admin.createNamespace(NamespaceDescriptor.create(namespace).build());
      } catch (NamespaceExistException createdMeanwhile) {
        admin.getNamespaceDescriptor(namespace);
      }
    }
  }

  @Override
  public void close() throws IOException {
    connection.close();
  }
}
