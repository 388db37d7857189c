package io.meterflow.readings.mapreduce;

import io.meterflow.meters.Dataset;
import io.meterflow.readings.Count;
import io.meterflow.readings.Tally;
import java.util.EnumMap;
import java.util.Map;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Each dataset's counts, on their way through Hadoop's counters. */
public final class Tallies {
  private final Map<Dataset, Tally> tallies = new EnumMap<>(Dataset.class);

  public Tally of(Dataset dataset) {
    return tallies.computeIfAbsent(dataset, absent -> new Tally());
  }

  /** Adds the counts to the task's counters, and starts again from 0. */
  void report(TaskAttemptContext task) {
    tallies.forEach(
        (dataset, tally) -> {
          for (Count count : Count.values()) {
            // Hadoop allows a job only 120 counters by default.
            if (tally.get(count) != 0 || Count.REPORTED.contains(count)) {
              task.getCounter(group(dataset), count.name()).increment(tally.get(count));
            }
          }
        });
    tallies.clear();
  }

  static Tallies from(Counters counters) {
    Tallies all = new Tallies();
    for (Dataset dataset : Dataset.ALL) {
      counters
          .getGroup(group(dataset))
          .forEach(
              counter -> all.of(dataset).add(Count.valueOf(counter.getName()), counter.getValue()));
    }
    return all;
  }

  private static String group(Dataset dataset) {
    return "Meterflow " + dataset.label();
  }
}
