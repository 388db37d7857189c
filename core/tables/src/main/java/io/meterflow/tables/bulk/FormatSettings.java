package io.meterflow.tables.bulk;

import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.mapred.JobConf;

/**
 * HBase's input and output formats keep their settings in the job, which has room for one table.
 * Each table's are therefore made apart, and travel under a prefix.
 */
enum FormatSettings {
  SNAPSHOT,
  HFILES;

  private String prefix(TableName table) {
    return "meterflow.internal." + this + "/" + table + "/";
  }

  /** Gives a job those of HBase's keys that a format has set in another configuration. */
  void save(TableName table, Configuration ofFormat, Configuration job) {
    for (Map.Entry<String, String> entry : ofFormat) {
      if (entry.getKey().startsWith("hbase.")
          && !entry.getValue().equals(job.getRaw(entry.getKey()))) {
        job.set(prefix(table) + entry.getKey(), entry.getValue());
      }
    }
  }

  /** A copy of a task's configuration with a table's settings, if any were saved. */
  Optional<JobConf> load(TableName table, Configuration task) {
    Map<String, String> saved = task.getPropsWithPrefix(prefix(table));
    if (saved.isEmpty()) {
      return Optional.empty();
    }
    JobConf conf = new JobConf(task);
    saved.forEach(conf::set);
    return Optional.of(conf);
  }
}
