package io.meterflow.runtime.cluster;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Decides whether a path that a user typed is on this machine or on the cluster. */
public final class Places {
  private static final String LOCAL_FIRST = "meterflow.internal.local-paths-first";
  private static final String HDFS_WITH_NO_HOST = "hdfs:///";

  private final Configuration conf;
  private final Settings settings;

  public Places(Configuration conf, Settings settings) {
    this.conf = conf;
    this.settings = settings;
  }

  /** Without this, a plain path is on the default file system, as `hadoop jar` has it. */
  public static void lookLocallyFirst(Configuration conf) {
    conf.setBoolean(LOCAL_FIRST, true);
  }

  /** An input file, folder or glob, in the form that {@link UserPaths#resolve} takes. */
  public String input(String typed) throws IOException {
    if (!mayBeLocal(typed)) {
      return withHost(typed);
    }
    Path local = local(typed);
    FileSystem fs = local.getFileSystem(conf);
    if (fs.exists(local)) {
      return local.toString();
    }
    FileStatus[] matches = fs.globStatus(local);
    return matches == null || matches.length == 0 ? typed : local.toString();
  }

  public Optional<String> input(Optional<String> typed) throws IOException {
    return typed.isPresent() ? Optional.of(input(typed.get())) : typed;
  }

  public List<String> inputs(List<String> typed) throws IOException {
    List<String> found = new ArrayList<>(typed.size());
    for (String path : typed) {
      found.add(input(path));
    }
    return found;
  }

  /** The output goes where the inputs are, given as {@link #input} returned them. */
  public String output(String typed, Collection<String> inputs) throws IOException {
    return mayBeLocal(typed) && inputs.stream().allMatch(input -> input.startsWith("file:/"))
        ? local(typed).toString()
        : withHost(typed);
  }

  private boolean mayBeLocal(String typed) {
    return conf.getBoolean(LOCAL_FIRST, false) && !UserPaths.hasScheme(typed);
  }

  private Path local(String typed) throws IOException {
    Configuration here = new Configuration(conf);
    FileSystem.setDefaultUri(here, FileSystem.DEFAULT_FS);
    return UserPaths.resolve(typed, here);
  }

  /**
   * hdfs:/// stands for the cluster's default file system. Hadoop cannot fill that in for a job in
   * this process, which has no cluster of its own, or where the default is a viewfs mount table.
   */
  private String withHost(String typed) {
    if (!typed.startsWith(HDFS_WITH_NO_HOST)
        || "hdfs".equals(FileSystem.getDefaultUri(conf).getScheme())) {
      return typed;
    }
    Configuration cluster =
        Cluster.hasSharedFiles(conf) ? conf : Cluster.find(new Configuration(), settings).conf();
    Cluster.requireSharedFiles(cluster, typed);
    // A sandbox's site files are not on the class path, and under Kerberos HDFS's client needs
    // them.
    cluster
        .getPropsWithPrefix("dfs.")
        .forEach((key, value) -> Engine.suggest(conf, "dfs." + key, value));
    URI shared = FileSystem.getDefaultUri(cluster);
    if (!Set.of("hdfs", "viewfs").contains(shared.getScheme())) {
      throw new BadInputException(
          typed
              + " names no NameNode, and the cluster's default file system is "
              + shared
              + ". Write it as hdfs://HOST:PORT/PATH.");
    }
    return shared.getScheme()
        + "://"
        + Objects.toString(shared.getAuthority(), "")
        + "/"
        + typed.substring(HDFS_WITH_NO_HOST.length());
  }
}
