package io.meterflow.tables;

import io.meterflow.runtime.Background;
import io.meterflow.runtime.Causes;
import io.meterflow.runtime.cluster.Kerberos;
import io.meterflow.runtime.job.Engine;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.jspecify.annotations.Nullable;

/** Connects a command to HBase, or says why it cannot. HBase's client would only retry. */
final class FirstAnswer {
  /** A busy machine or cluster can take longer, but a wrong address need not be waited for. */
  private static final Duration USUAL_TIME = Duration.ofSeconds(10);

  private static final int CONNECT_MILLIS = 5000;

  private FirstAnswer() {}

  static Connection await(Configuration conf, TableSettings settings)
      throws IOException, InterruptedException {
    Kerberos.requireTicket("HBase", "hbase.security.authentication", conf);
    // HBase 2.6 gives ZooKeeper ten seconds, and then fails for good.
    Engine.suggest(
        conf,
        "zookeeper.registry.async.get.timeout",
        settings.patience().multipliedBy(2).toMillis());
    Background<Connection> opening = Background.start(() -> connect(conf, settings));
    Duration first = Collections.min(List.of(USUAL_TIME, settings.patience()));
    try {
      if (opening.endsWithin(first)
          || (anyZooKeeperListens(conf) && opening.endsWithin(settings.patience().minus(first)))) {
        return opening.await();
      }
    } catch (IOException failed) {
      throw silence(conf, failed);
    } finally {
      opening.cancel();
    }
    throw silence(conf, null);
  }

  private static Connection connect(Configuration conf, TableSettings settings) throws IOException {
    Connection connection = ConnectionFactory.createConnection(conf);
    try (Admin admin = connection.getAdmin()) {
      admin.tableExists(settings.byTime());
      return connection;
    } catch (IOException failed) {
      connection.close();
      throw failed;
    }
  }

  private static boolean anyZooKeeperListens(Configuration conf) {
    int usualPort =
        conf.getInt(HConstants.ZOOKEEPER_CLIENT_PORT, HConstants.DEFAULT_ZOOKEEPER_CLIENT_PORT);
    return conf.getTrimmedStringCollection(HConstants.ZOOKEEPER_QUORUM).stream()
        .anyMatch(server -> listens(server, usualPort));
  }

  private static boolean listens(String server, int usualPort) {
    try (Socket socket = new Socket()) {
      URI address = URI.create("//" + server);
      socket.connect(
          new InetSocketAddress(
              address.getHost(), address.getPort() < 0 ? usualPort : address.getPort()),
          CONNECT_MILLIS);
      return true;
    } catch (IOException | IllegalArgumentException absent) {
      return false;
    }
  }

  private static IOException silence(Configuration conf, @Nullable IOException cause) {
    return new IOException(
        "HBase does not answer through ZooKeeper at "
            + conf.get(HConstants.ZOOKEEPER_QUORUM)
            + ", port "
            + conf.get(HConstants.ZOOKEEPER_CLIENT_PORT)
            + (cause == null ? "" : " (" + Causes.of(cause).lines().findFirst().orElse("") + ")")
            + ". Check that it runs, and the settings hbase.zookeeper.quorum and"
            + " hbase.zookeeper.property.clientPort.",
        cause);
  }
}
