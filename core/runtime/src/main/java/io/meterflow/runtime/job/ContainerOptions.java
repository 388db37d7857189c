package io.meterflow.runtime.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.util.Apps;

/** The options that Java needs in YARN's containers. */
public final class ContainerOptions {
  /** Java 9 and later add this variable to their command line. */
  private static final String VARIABLE = "JDK_JAVA_OPTIONS";

  /** What Hadoop 3.4 would add by itself, beside an option that HBase needs too. */
  private static final String HADOOP =
      "--add-exports=java.base/sun.net.dns=ALL-UNNAMED"
          + " --add-exports=java.base/sun.net.util=ALL-UNNAMED";

  private ContainerOptions() {}

  /** Hadoop's, and those of conf/hbase-java.options. */
  public static String all() throws IOException {
    try (InputStream in =
        requireNonNull(ContainerOptions.class.getResourceAsStream("hbase-java.options"))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> line.startsWith("-"))
          .collect(joining(" ", HADOOP + " ", ""));
    }
  }

  /**
   * Gives them to a job's master and tasks. They go through the environment, because a site may
   * have marked each of Hadoop's keys for Java options as final.
   */
  static void addTo(Configuration job) throws IOException {
    // Otherwise the command holds <ADD_OPENS>, which only a NodeManager from 3.4 on replaces.
    Engine.suggest(job, "mapreduce.jvm.add-opens-as-default", false);
    String options = all();
    for (String key : List.of(MRJobConfig.MR_AM_ENV, MRJobConfig.MAP_ENV, MRJobConfig.REDUCE_ENV)) {
      Map<String, String> given = new HashMap<>();
      Apps.setEnvFromInputProperty(given, key, "", job, " ");
      job.set(key + "." + VARIABLE, (options + " " + given.getOrDefault(VARIABLE, "")).strip());
    }
  }
}
