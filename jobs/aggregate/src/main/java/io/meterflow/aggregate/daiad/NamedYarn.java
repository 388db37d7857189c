package io.meterflow.aggregate.daiad;

import io.meterflow.runtime.cluster.Cluster;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.settings.Settings;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Reaches a YARN that the parameters name, with or without the cluster's site files. */
final class NamedYarn {
  /**
   * Hadoop's default finds MapReduce through HADOOP_MAPRED_HOME, which a node does not hand to
   * containers unless it is told to. It does hand on HADOOP_COMMON_HOME.
   */
  private static final String MAPREDUCE_JARS =
      "{{HADOOP_MAPRED_HOME}}/share/hadoop/mapreduce/*,{{HADOOP_MAPRED_HOME}}/share/hadoop/mapreduce/lib/*,{{HADOOP_COMMON_HOME}}/share/hadoop/mapreduce/*";

  private NamedYarn() {}

  static void apply(Settings settings, Configuration conf) {
    Cluster.requireSharedFiles(conf, "A job on YARN");
    Configuration given = new Configuration(false);
    settings.applyTo(given);
    String host = given.get(YarnConfiguration.RM_HOSTNAME, "");
    // Hadoop uses the host name only where no site file has a whole address.
    for (String key :
        List.of(YarnConfiguration.RM_ADDRESS, YarnConfiguration.RM_SCHEDULER_ADDRESS)) {
      if (!host.isEmpty() && given.get(key) == null && Engine.isGiven(conf, key)) {
        conf.set(key, host + conf.getTrimmed(key).replaceFirst("^.*?(:\\d+)?$", "$1"));
      }
    }
    Engine.suggest(conf, MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH, MAPREDUCE_JARS);
  }
}
