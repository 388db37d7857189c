package io.meterflow.operations.release;

import static java.util.stream.Collectors.joining;

import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.SavedSearch;
import io.meterflow.runtime.Home;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Objects;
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

  private ReleaseParameters() {}

  static Configuration of(Root root, Path release, Settings settings, Configuration cluster)
      throws IOException {
    Configuration defaults = new Configuration(false);
    defaults.set("nameNode", FileSystem.getDefaultUri(cluster).toString());
    defaults.set("resourceManager", resourceManager(new YarnConfiguration(cluster)));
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

  /** With high availability, Oozie finds the active one from any address. */
  private static String resourceManager(Configuration yarn) {
    return yarn.getTrimmedStringCollection(YarnConfiguration.RM_HA_IDS).stream()
        .map(id -> yarn.get(YarnConfiguration.RM_ADDRESS + "." + id))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(yarn.get(YarnConfiguration.RM_ADDRESS));
  }

  private static String addresses(String text) {
    if (!ADDRESSES.matcher(text).matches()) {
      throw new IllegalArgumentException("give mail addresses with commas between them");
    }
    return text;
  }

  /**
   * A launcher is an application master, and from Java 18 on it must ask for its security manager.
   */
  private static String javaOptions(Configuration cluster) throws IOException {
    Stream<String> hbase =
        Files.readAllLines(Home.resolve("conf/hbase-java.options")).stream()
            .filter(line -> line.startsWith("-"));
    return Stream.concat(
            Stream.of(
                cluster.get(MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, ""),
                "-Dfile.encoding=UTF-8 -Djava.security.manager=allow -XX:InlineSmallCode=1000"
                    + " -XX:FreqInlineSize=150"),
            hbase)
        .collect(joining(" "));
  }
}
