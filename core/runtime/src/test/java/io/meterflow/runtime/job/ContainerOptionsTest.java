package io.meterflow.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.v2.util.MRApps;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContainerOptionsTest {
  @Test
  void theMasterAndTheTasksGetThemBesideTheUsersOwn(@TempDir Path folder) throws IOException {
    Configuration site = new JobConf();
    site.set("mapreduce.framework.name", "yarn");
    site.set("mapreduce.map.env", "JAVA_HOME=/jdk,JDK_JAVA_OPTIONS=-Dlisted");
    site.set("mapreduce.reduce.env.JDK_JAVA_OPTIONS", "-Dalone");
    Console console =
        new Console(
            new PrintWriter(new StringWriter()), new PrintWriter(new StringWriter()), false);
    JobConf job;
    try (Workspace workspace =
        Workspace.open(
            site, Settings.DEFAULTS.with("meterflow.scratch", folder.toString()), console)) {
      job = new JobConf(workspace.newJob("test").getConfiguration());
    }

    List<String> needed =
        Files.readAllLines(
                Path.of(System.getProperty("meterflow.checkout"), "conf/hbase-java.options"))
            .stream()
            .filter(line -> !line.startsWith("#"))
            .toList();
    assertThat(optionsIn(job, "yarn.app.mapreduce.am.env")).containsAll(needed);
    assertThat(optionsIn(job, "mapreduce.map.env")).containsAll(needed).endsWith("-Dlisted");
    assertThat(optionsIn(job, "mapreduce.reduce.env")).containsAll(needed).endsWith("-Dalone");
    assertThat(job.getTaskJavaOpts(TaskType.MAP)).doesNotContain("<ADD_OPENS>");
  }

  /** As MapReduce works out a container's environment. */
  private static List<String> optionsIn(Configuration job, String key) {
    Map<String, String> environment = new HashMap<>();
    MRApps.setEnvFromInputProperty(environment, key, "", job);
    return List.of(environment.get("JDK_JAVA_OPTIONS").split(" "));
  }
}
