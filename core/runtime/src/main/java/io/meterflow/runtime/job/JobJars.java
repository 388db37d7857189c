package io.meterflow.runtime.job;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.File;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.ClassUtil;

/** Sends a job's code to the cluster. */
final class JobJars {
  private static final String LIBRARY_JARS = "tmpjars";

  private JobJars() {}

  static void ship(Job job, Class<?>... code) {
    Set<String> jars =
        new LinkedHashSet<>(job.getConfiguration().getStringCollection(LIBRARY_JARS));
    Stream.concat(Stream.of(code), Stream.of(JobJars.class, CsvWriter.class))
        .map(ClassUtil::findContainingJar)
        .filter(Objects::nonNull)
        .forEach(jar -> jars.add(new File(jar).toURI().toString()));
    job.getConfiguration().set(LIBRARY_JARS, String.join(",", jars));
  }
}
