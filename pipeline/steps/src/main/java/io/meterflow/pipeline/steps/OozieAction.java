package io.meterflow.pipeline.steps;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.UserGroupInformation;

/** What Oozie's launcher gives a java action, and takes from it. */
final class OozieAction {
  private static final Pattern LAUNCHERS_OWN =
      Pattern.compile("mapreduce\\.job\\.(cache|classpath|end-notification)\\..*");

  private OozieAction() {}

  /**
   * The cluster's configuration with the action's. Oozie has added its tag as a default resource,
   * and by that tag it kills the action's jobs.
   */
  static Configuration conf() {
    Configuration action = new Configuration(false);
    action.addResource(new Path("file", null, System.getProperty("oozie.action.conf.xml")));
    Configuration conf = new JobConf();
    for (Map.Entry<String, String> entry : action) {
      // Each job ships the jars that it needs. A default is left to the classes that run here.
      if (!LAUNCHERS_OWN.matcher(entry.getKey()).matches()
          && !entry.getValue().equals(conf.getRaw(entry.getKey()))) {
        conf.set(entry.getKey(), entry.getValue());
      }
    }
    String tokens = System.getenv(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION);
    if (tokens != null && UserGroupInformation.isSecurityEnabled()) {
      conf.set(MRJobConfig.MAPREDUCE_JOB_CREDENTIALS_BINARY, tokens);
    }
    // YARN clears the working folder away, even after a kill.
    conf.set("hadoop.tmp.dir", new File("scratch").getAbsolutePath());
    return conf;
  }

  /** Hands values to the workflow's later nodes. Oozie takes 2,048 bytes at most. */
  static void output(Map<String, String> values) throws IOException {
    Properties properties = new Properties();
    properties.putAll(values);
    try (OutputStream out =
        new FileOutputStream(System.getProperty("oozie.action.output.properties"))) {
      properties.store(out, null);
    }
  }
}
