package io.meterflow.sandbox.server;

import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.master.HMaster;
import org.apache.hadoop.hdfs.DFSConfigKeys;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * HDFS, YARN, job history, ZooKeeper, HBase and Oozie in one JVM, configured from its class path.
 */
public final class Server {
  private static final Logger LOG = LoggerFactory.getLogger(Server.class);
  private static final long POLL_MILLIS = 50;
  private static final long PATIENCE_SECONDS = 90;
  private static final int UNLIMITED_CLIENTS = 0;

  private Server() {}

  /**
   * The arguments are the file to make when everything is ready, and the folder of Oozie's jars.
   */
  public static void main(String[] arguments) {
    try {
      serve(Path.of(arguments[0]), new File(arguments[1]));
    } catch (Throwable failure) {
      LOG.error("The sandbox failed", failure);
      System.err.println(failure);
      Runtime.getRuntime().halt(1);
    }
  }

  private static void serve(Path readyFile, File oozieJars) throws Exception {
    // Otherwise the daemons' metrics clash by name.
    DefaultMetricsSystem.setMiniClusterMode(true);
    Configuration conf = HBaseConfiguration.create();
    boolean secure = Realm.isWanted(conf);
    if (secure) {
      Realm.start(conf);
    }
    startHdfs();
    if (secure) {
      Realm.makeFolders(conf);
    }
    FutureTask<Void> yarnAndOozie =
        new FutureTask<>(
            () -> {
              startYarn();
              IsolatedOozie.start(oozieJars);
              return null;
            });
    new Thread(yarnAndOozie, "start-yarn-and-oozie").start();
    startZooKeeper(conf);
    LocalHBaseCluster hbase = new LocalHBaseCluster(conf, 1, 1);
    hbase.startup();
    ShutdownHookManager.get()
        .addShutdownHook(() -> stop(hbase), Integer.MAX_VALUE, PATIENCE_SECONDS, TimeUnit.SECONDS);
    HMaster master = hbase.getActiveMaster();
    await(
        "HBase's regions",
        () ->
            !master.getServerManager().areDeadServersInProgress()
                && !master.getAssignmentManager().hasRegionsInTransition());
    if (secure) {
      Realm.grant(conf);
    }
    yarnAndOozie.get();
    Files.createFile(readyFile);

    // A sandbox that has lost a part of HBase must not look as if it were running.
    while (!hbase.getLiveMasters().isEmpty() && !hbase.getLiveRegionServers().isEmpty()) {
      Thread.sleep(TimeUnit.SECONDS.toMillis(1));
    }
    if (!ShutdownHookManager.get().isShutdownInProgress()) {
      throw new IOException("HBase has stopped");
    }
  }

  private static void startHdfs() throws Exception {
    Configuration conf = new HdfsConfiguration();
    String names = conf.get(DFSConfigKeys.DFS_NAMENODE_NAME_DIR_KEY);
    if (!new File(new org.apache.hadoop.fs.Path(names).toUri().getPath(), "current/VERSION")
        .exists()) {
      NameNode.format(conf);
    }
    NameNode nameNode = NameNode.createNameNode(new String[0], new HdfsConfiguration());
    DataNode dataNode = DataNode.createDataNode(new String[0], new HdfsConfiguration());
    await(
        "HDFS",
        () ->
            !nameNode.isInSafeMode()
                && dataNode.isDatanodeFullyStarted()
                && nameNode
                    .getNamesystem()
                    .getBlockManager()
                    .getDatanodeManager()
                    .getDatanodes()
                    .stream()
                    .anyMatch(node -> node.checkBlockReportReceived()));
  }

  private static void startYarn() {
    for (Service service :
        new Service[] {new ResourceManager(), new NodeManager(), new JobHistoryServer()}) {
      service.init(new YarnConfiguration(new JobConf()));
      service.start();
    }
  }

  /** It starts empty: HBase keeps nothing lasting there, and would wait for a killed master. */
  private static void startZooKeeper(Configuration conf) throws IOException, InterruptedException {
    File folder = Files.createTempDirectory("zookeeper").toFile();
    ZooKeeperServer zooKeeper =
        new ZooKeeperServer(folder, folder, ZooKeeperServer.DEFAULT_TICK_TIME);
    int port = Integer.parseInt(conf.get(HConstants.ZOOKEEPER_CLIENT_PORT));
    ServerCnxnFactory.createFactory(
            new InetSocketAddress(conf.get(HConstants.ZOOKEEPER_QUORUM), port), UNLIMITED_CLIENTS)
        .startup(zooKeeper);
  }

  /** Goes on in the end, so that one damaged table does not lock the user out of the rest. */
  static void await(String what, Callable<Boolean> ready) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (!ready.call()) {
      if (System.nanoTime() - deadline > 0) {
        LOG.warn("Gave up waiting for {}", what);
        return;
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  /**
   * Only HBase has anything to flush. HDFS and Oozie have journaled their state, and YARN keeps
   * none.
   */
  private static void stop(LocalHBaseCluster hbase) {
    hbase.shutdown();
    Runtime.getRuntime().halt(0);
  }
}
