package io.meterflow.runtime.cluster;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Codecs;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.PlainLocalFileSystem;
import io.meterflow.runtime.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;

/** The cluster that a command uses: the user's if one is configured, else the running sandbox. */
public final class Cluster {
  /** The key under which a sandbox gives the address of its Oozie. */
  public static final String SANDBOX_OOZIE = "meterflow.internal.oozie-url";

  private static final String QUORUM = "hbase.zookeeper.quorum";
  private static final String SANDBOX = "meterflow.internal.sandbox";
  private static final List<String> SITE_FILES =
      List.of(
          "core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml", "hbase-site.xml");

  private final Configuration conf;

  private Cluster(Configuration conf) {
    this.conf = conf;
  }

  /** Throws a {@link BadInputException} if there is neither a cluster nor a sandbox. */
  public static Cluster find(Configuration base, Settings settings) {
    Configuration conf = new JobConf(base);
    // Under `hadoop jar` or a scheduler, the site's files are on the class path.
    conf.addResource("hbase-site.xml");
    settings.applyTo(conf);
    // An Oozie action has the site's settings already, and these variables are its NodeManager's.
    boolean inAction = System.getProperty("oozie.action.conf.xml") != null;
    List<Path> folders = inAction ? List.of() : configuredFolders(System.getenv());
    SandboxFolder sandbox = folders.isEmpty() && !namesCluster(conf) ? runningSandbox() : null;
    load(sandbox == null ? folders : List.of(sandbox.conf()), conf);
    settings.applyTo(conf);
    if (sandbox != null && sandbox.isSecure()) {
      Kerberos.logIn(sandbox, conf);
    }
    Kerberos.requireTicket("The cluster", "hadoop.security.authentication", conf);
    PlainLocalFileSystem.install(conf);
    Codecs.withoutAbsent(conf);
    return new Cluster(conf);
  }

  /** A fresh copy of the site's configuration, with the settings' Hadoop keys over it. */
  public Configuration conf() {
    return new Configuration(conf);
  }

  public static boolean isSandbox(Configuration conf) {
    return conf.get(SANDBOX) != null;
  }

  /** The folders whose site files gave a command its cluster. */
  public static List<Path> siteFolders(Configuration conf) {
    return isSandbox(conf)
        ? List.of(new SandboxFolder(Path.of(conf.get(SANDBOX))).conf())
        : configuredFolders(System.getenv());
  }

  private static List<Path> configuredFolders(Map<String, String> environment) {
    List<Path> folders = new ArrayList<>();
    for (String variable : List.of("HADOOP_CONF_DIR", "HBASE_CONF_DIR")) {
      String folder = environment.getOrDefault(variable, "");
      if (folder.isEmpty()) {
        continue;
      }
      if (siteFiles(Path.of(folder)).findAny().isEmpty()) {
        throw new BadInputException(
            variable
                + " is "
                + folder
                + ", which has no core-site.xml or hbase-site.xml. Point it at the cluster's"
                + " configuration, or unset it to use the sandbox.");
      }
      folders.add(Path.of(folder).toAbsolutePath());
    }
    return folders;
  }

  private static boolean namesCluster(Configuration conf) {
    return Engine.isGiven(conf, QUORUM) || hasSharedFiles(conf);
  }

  static boolean hasSharedFiles(Configuration conf) {
    return !"file".equals(FileSystem.getDefaultUri(conf).getScheme());
  }

  /** Throws if only the cluster's HBase is configured. The subject starts the message. */
  public static void requireSharedFiles(Configuration conf, String subject) {
    if (!hasSharedFiles(conf)) {
      throw new BadInputException(
          subject
              + " needs the cluster's file system, but fs.defaultFS is the local disk. Set"
              + " HADOOP_CONF_DIR to the folder of the cluster's core-site.xml.");
    }
  }

  private static SandboxFolder runningSandbox() {
    SandboxFolder sandbox = SandboxFolder.chosen();
    if (!sandbox.isReady()) {
      throw new BadInputException(
          "No cluster is configured, and no sandbox is running in "
              + sandbox.root()
              + ". Start one with 'meterflow sandbox up', or set HADOOP_CONF_DIR and"
              + " HBASE_CONF_DIR.");
    }
    return sandbox;
  }

  private static Stream<Path> siteFiles(Path folder) {
    return SITE_FILES.stream().map(folder::resolve).filter(Files::isRegularFile);
  }

  private static void load(List<Path> folders, Configuration conf) {
    List<org.apache.hadoop.fs.Path> files =
        folders.stream()
            .flatMap(Cluster::siteFiles)
            .map(file -> new org.apache.hadoop.fs.Path(file.toUri()))
            .toList();
    Configuration site = new Configuration(false);
    files.forEach(site::addResource);
    // A value that is set outranks the defaults that HBase adds later; one that is loaded does not.
    site.forEach(entry -> Engine.suggest(conf, entry.getKey(), entry.getValue()));
    // Loading the files too keeps their <final> marks.
    files.forEach(conf::addResource);
  }
}
