package io.meterflow.cli;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.BufferedMutatorParams;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableBuilder;
import org.apache.hadoop.hbase.util.Bytes;

/** A connection to HBase that refuses every write after some, as if its process had died there. */
public final class DyingConnection implements Connection {
  static final String SETTING = "hbase.client.connection.impl=" + DyingConnection.class.getName();

  /** Shared by a command and its tasks, which run in this JVM. */
  static final AtomicInteger WRITES_LEFT = new AtomicInteger();

  private final Connection real;

  public DyingConnection(
      Configuration conf,
      ExecutorService pool,
      org.apache.hadoop.hbase.security.User user,
      Map<String, byte[]> attributes)
      throws IOException {
    Configuration plain = new Configuration(conf);
    plain.unset("hbase.client.connection.impl");
    real = ConnectionFactory.createConnection(plain, pool, user, attributes);
  }

  private static <T> T dying(Class<T> type, T real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (method.getName().matches("put|delete|mutate|createTable")
                  && !isBookkeeping(arguments[0])
                  && WRITES_LEFT.getAndDecrement() <= 0) {
                throw new IOException("The process has died");
              }
              try {
                return method.invoke(real, arguments);
              } catch (InvocationTargetException failed) {
                throw failed.getCause();
              }
            }));
  }

  /** Dying at the clock or a stamp is the same as dying at the next write. The lock is no put. */
  private static boolean isBookkeeping(Object written) {
    return written instanceof Put put
        && (Bytes.toString(put.getRow()).equals("c")
            || put.has(Bytes.toBytes("m"), Bytes.toBytes("stamp")));
  }

  @Override
  public Table getTable(TableName name) throws IOException {
    return dying(Table.class, real.getTable(name));
  }

  @Override
  public TableBuilder getTableBuilder(TableName name, ExecutorService pool) {
    throw new UnsupportedOperationException();
  }

  @Override
  public BufferedMutator getBufferedMutator(TableName name) throws IOException {
    return dying(BufferedMutator.class, real.getBufferedMutator(name));
  }

  @Override
  public BufferedMutator getBufferedMutator(BufferedMutatorParams parameters) throws IOException {
    return dying(BufferedMutator.class, real.getBufferedMutator(parameters));
  }

  @Override
  public Admin getAdmin() throws IOException {
    return dying(Admin.class, real.getAdmin());
  }

  @Override
  public Configuration getConfiguration() {
    return real.getConfiguration();
  }

  @Override
  public RegionLocator getRegionLocator(TableName name) throws IOException {
    return real.getRegionLocator(name);
  }

  @Override
  public void clearRegionLocationCache() {
    real.clearRegionLocationCache();
  }

  @Override
  public void close() throws IOException {
    real.close();
  }

  @Override
  public boolean isClosed() {
    return real.isClosed();
  }

  @Override
  public void abort(String why, Throwable cause) {
    real.abort(why, cause);
  }

  @Override
  public boolean isAborted() {
    return real.isAborted();
  }
}
