package io.meterflow.operations.release;

import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.SavedSearch;
import io.meterflow.runtime.job.ContainerOptions;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The parameters that a release gives its workflows and coordinators, as their defaults. */
final class ReleaseParameters {
  private static final int LONGEST_WAIT_MINUTES = 86_400;
  private static final Pattern ADDRESSES =
      Pattern.compile("[\\w.+-]+@[\\w.-]+( *, *[\\w.+-]+@[\\w.-]+)*");

  /**
   * Oozie's launcher sets a security manager. Java 18 to 23 need an option for that, with which
   * Java 8, 11 and 24 refuse to start. So the container's shell tries the option on its Java first.
   */
  static final String SECURITY_MANAGER =
      "$($JAVA_HOME/bin/java -Xmx32m %1$s -version >/dev/null 2>&1 && echo %1$s)"
          .formatted("-Djava.security.manager=allow");

  private ReleaseParameters() {}

  static Configuration of(Root root, Path release, Settings settings, Configuration cluster)
      throws IOException {
    Configuration defaults = new Configuration(false);
    defaults.set("nameNode", FileSystem.getDefaultUri(cluster).toString());
    defaults.set("resourceManager", resourceManager(cluster));
    defaults.set("root", root.path().toString());
    defaults.set("release", release.toString());
    defaults.set(
        "mailTo", settings.find("meterflow.mail.to", ReleaseParameters::addresses).orElse("none"));
    Map.of(
            "retryMinutes",
            "meterflow.retry.wait-min",
            "waitMinutes",
            "meterflow.delivery.wait-min",
            "slaMinutes",
            "meterflow.sla.end-min")
        .forEach(
            (name, key) ->
                defaults.setInt(
                    name, settings.get(key, Parsers.wholeNumber(0, LONGEST_WAIT_MINUTES))));
    boolean credentials =
        settings
            .find("meterflow.hbase.credentials", Parsers::yesOrNo)
            .orElse("kerberos".equalsIgnoreCase(cluster.get("hbase.security.authentication")));
    defaults.setBoolean("oozie.credentials.skip", !credentials);
    defaults.set(MRJobConfig.JOB_NAMENODES, fileSystems(root.path(), settings, cluster));
    defaults.set("oozie.libpath", release + "/lib");
    defaults.setBoolean("oozie.launcher.oozie.action.mapreduce.needed.for.java", true);
    settings
        .all()
        .forEach(
            (key, value) -> {
              if (key.startsWith("oozie.")) {
                defaults.set(key, value);
              }
            });
    defaults.set(
        "oozie.launcher.javaopts",
        (javaOptions(cluster) + " " + defaults.get("oozie.launcher.javaopts", "")).strip());
    return defaults;
  }

  /**
   * Those of coordinators. Oozie evaluates a workflow's defaults in each action, where a template's
   * variables are unknown.
   */
  static Configuration withTemplates(
      Configuration defaults, Settings settings, Configuration cluster) throws IOException {
    Configuration more = new Configuration(defaults);
    if (SavedSearch.isIn(settings)) {
      more.set("finderReady", SavedSearch.from(settings).readyTemplate(cluster));
    }
    return more;
  }

  /**
   * Those for which Oozie fetches tokens. Without a list, it asks only the release's NameNode, and
   * not the key server behind an encrypted folder.
   */
  static String fileSystems(Path root, Settings settings, Configuration cluster) {
    Set<String> all = new LinkedHashSet<>();
    all.add(FileSystem.getDefaultUri(cluster).toString());
    Stream.concat(
            Stream.of(root.toString(), cluster.get("hbase.rootdir", "")),
            Stream.of("meterflow.scratch", "meterflow.finder.tree", "meterflow.finder.ready")
                .flatMap(key -> settings.find(key).stream()))
        // Oozie may lack an object store's connector, and would then start no step at all.
        .filter(path -> path.matches("(?i)(hdfs|viewfs|s?webhdfs)://[^/].*"))
        .map(path -> path.replaceFirst("(://[^/]+)/.*", "$1"))
        .forEach(all::add);
    all.addAll(cluster.getTrimmedStringCollection(MRJobConfig.JOB_NAMENODES));
    return String.join(",", all);
  }

  /** With high availability, Oozie finds the active one from any address. */
  static String resourceManager(Configuration cluster) {
    Configuration yarn = new YarnConfiguration(cluster);
    for (String id : yarn.getTrimmedStringCollection(YarnConfiguration.RM_HA_IDS)) {
      String address = yarn.get(YarnConfiguration.RM_ADDRESS + "." + id);
      String host = yarn.get(YarnConfiguration.RM_HOSTNAME + "." + id);
      if (address != null || host != null) {
        return address != null ? address : host + ":" + YarnConfiguration.DEFAULT_RM_PORT;
      }
    }
    return yarn.get(YarnConfiguration.RM_ADDRESS);
  }

  private static String addresses(String text) {
    if (!ADDRESSES.matcher(text).matches()) {
      throw new IllegalArgumentException("give mail addresses with commas between them");
    }
    return text;
  }

  /** A launcher is an application master. It must start on any Java, to be able to refuse one. */
  private static String javaOptions(Configuration cluster) throws IOException {
    return String.join(
        " ",
        cluster.get(MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, ""),
        "-XX:+IgnoreUnrecognizedVMOptions -Dfile.encoding=UTF-8 -XX:InlineSmallCode=1000",
        "-XX:FreqInlineSize=150",
        SECURITY_MANAGER,
        ContainerOptions.all());
  }
}
