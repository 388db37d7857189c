package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.runtime.Background;
import io.meterflow.runtime.cluster.SandboxFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.ha.HAServiceProtocol;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hdfs.tools.NNHAServiceTarget;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A sandbox with a second NameNode and a second region server. They are processes of their own, so
 * that a test can kill them.
 */
final class RedundantSandbox {
  private static final String OWNER = System.getProperty("user.name");
  private static final HAServiceProtocol.StateChangeRequestInfo BY_HAND =
      new HAServiceProtocol.StateChangeRequestInfo(HAServiceProtocol.RequestSource.REQUEST_BY_USER);

  final Shell shell;
  private final SandboxFolder folder;
  private final Configuration conf = new Configuration(false);
  private final List<Process> started = new ArrayList<>();
  private Process nameNode;
  private Process regionServer;

  RedundantSandbox(Path work) {
    folder = SandboxFolder.at(work.resolve("sandbox"));
    shell = Shell.in(work, folder.root()).with("HADOOP_USER_NAME", OWNER);
  }

  /** Returns when the second NameNode is the active one. */
  void start() throws Exception {
    configure();
    Background<Shell.Exit> up = Background.start(() -> shell.meterflow("sandbox up"));
    activate("first");
    up.await().succeeded();
    String main =
        "org.apache.hadoop.hdfs.server.namenode.NameNode -Ddfs.ha.namenode.id=second"
            + " -Ddfs.namenode.name.dir=file://"
            + folder.root().resolve("data/second");
    assertThat(java("bootstrap", main + " -bootstrapStandby").waitFor()).isZero();
    nameNode = java("name-node", main);
    regionServer =
        java(
            "region-server",
            "org.apache.hadoop.hbase.regionserver.HRegionServer -Dhbase.cluster.distributed=true"
                + " -Dhbase.regionserver.port=0 -Dzookeeper.session.timeout=30000 start");
    awaitReady("second");
    nameNode("first").transitionToStandby(BY_HAND);
    activate("second");
  }

  private void configure() throws IOException {
    conf.set("dfs.nameservices", "pair");
    conf.set("dfs.ha.namenodes.pair", "first,second");
    conf.set("dfs.ha.namenode.id", "first");
    for (String id : List.of("first", "second")) {
      conf.set("dfs.namenode.rpc-address.pair." + id, "127.0.0.1:" + Listeners.freePort());
      conf.set("dfs.namenode.http-address.pair." + id, "127.0.0.1:" + Listeners.freePort());
    }
    conf.set("dfs.namenode.shared.edits.dir", "file://" + folder.root().resolve("data/edits"));
    conf.set(
        "dfs.client.failover.proxy.provider.pair",
        "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
    site("hdfs", conf);
    site("core", "fs.defaultFS", "hdfs://pair");
    site("hbase", "hbase.rootdir", "hdfs://pair/hbase");
    site("oozie", "oozie.service.WorkflowAppService.system.libpath", "hdfs://pair/oozie/share/lib");
    Files.createFile(folder.root().resolve(".meterflow-sandbox"));
  }

  private void site(String name, String key, String value) throws IOException {
    Configuration settings = new Configuration(false);
    settings.set(key, value);
    site(name, settings);
  }

  private void site(String name, Configuration settings) throws IOException {
    Path site = Files.createDirectories(folder.root().resolve("site"));
    try (OutputStream out = Files.newOutputStream(site.resolve(name + "-site.xml"))) {
      settings.writeXml(out);
    }
  }

  private Process java(String name, String main) throws IOException {
    String line =
        "%1$s/bin/java -Xmx1g -XX:TieredStopAtLevel=1 -Djava.net.preferIPv4Stack=true"
            + " @%2$s/conf/hbase-java.options -javaagent:%2$s/lib/meterflow-sandbox.jar -cp"
            + " %2$s/conf:%2$s/lib/*:%2$s/hbase-lib/* %3$s";
    ProcessBuilder builder =
        new ProcessBuilder(
                line.formatted(System.getProperty("java.home"), folder.root(), main).split(" "))
            .redirectErrorStream(true)
            .redirectOutput(folder.root().resolve("logs/" + name + ".out").toFile());
    builder.environment().put("HADOOP_USER_NAME", OWNER);
    started.add(builder.start());
    return started.get(started.size() - 1);
  }

  private HAServiceProtocol nameNode(String id) throws IOException {
    return asOwner(() -> new NNHAServiceTarget(conf, "pair", id).getProxy(conf, 60_000));
  }

  private static <T> T asOwner(PrivilegedExceptionAction<T> work) throws IOException {
    return TestAdministrator.as(UserGroupInformation.createRemoteUser(OWNER), work);
  }

  private void awaitReady(String id) throws Exception {
    TestPipeline.await(
        () -> {
          try {
            return nameNode(id).getServiceStatus().isReadyToBecomeActive();
          } catch (IOException starting) {
            return false;
          }
        },
        () -> "The " + id + " NameNode is not ready");
  }

  private void activate(String id) throws Exception {
    awaitReady(id);
    nameNode(id).transitionToActive(BY_HAND);
  }

  Connection hbase() throws IOException {
    Configuration site = HBaseConfiguration.create();
    site.addResource(
        new org.apache.hadoop.fs.Path(folder.conf().resolve("hbase-site.xml").toUri()));
    return asOwner(() -> ConnectionFactory.createConnection(site));
  }

  /** Gives the second region server every region, that of hbase:meta too. */
  void loadSecondRegionServer(Admin admin) throws Exception {
    TestPipeline.await(() -> admin.getRegionServers().size() == 2, () -> "No second region server");
    List<ServerName> servers =
        admin.getRegionServers().stream()
            .sorted(Comparator.comparing(ServerName::getStartCode))
            .toList();
    admin.balancerSwitch(false, true);
    for (RegionInfo region : admin.getRegions(servers.get(0))) {
      admin.move(region.getEncodedNameAsBytes(), servers.get(1));
    }
    assertThat(admin.getRegions(servers.get(0))).isEmpty();
  }

  /** Kills the active NameNode, and lets the other take over after a while without any. */
  void failOver() throws Exception {
    assertThat(nameNode.isAlive()).isTrue();
    nameNode.destroyForcibly().waitFor();
    Thread.sleep(5000);
    activate("first");
  }

  void killRegionServer() throws InterruptedException {
    assertThat(regionServer.isAlive()).isTrue();
    regionServer.destroyForcibly().waitFor();
  }

  void stop() throws IOException, InterruptedException {
    started.forEach(Process::destroyForcibly);
    shell.meterflow("sandbox down").succeeded();
  }
}
