package io.meterflow.runtime.job;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.Job;

/** Sends a job's code to the cluster. */
public final class JobJars {
  private static final String LIBRARY_JARS = "tmpjars";

  private JobJars() {}

  static void ship(Job job, Class<?>... code) {
    Set<String> jars =
        new LinkedHashSet<>(job.getConfiguration().getStringCollection(LIBRARY_JARS));
    Stream.concat(Stream.of(code), Stream.of(JobJars.class, CsvWriter.class))
        .flatMap(JobJars::holding)
        .forEach(jar -> jars.add(jar.toUri().toString().replace(",", "%2C")));
    job.getConfiguration().set(LIBRARY_JARS, String.join(",", jars));
  }

  /** The jar of a class, if any. Hadoop's own search reads a + in the jar's path as a space. */
  public static Stream<Path> holding(Class<?> type) {
    // Not the class's code source, which under `hadoop jar` is a folder of unpacked classes.
    return type.getClassLoader()
        .resources(type.getName().replace('.', '/') + ".class")
        .filter(url -> url.getProtocol().equals("jar"))
        .map(
            url -> Path.of(URI.create(url.getPath().substring(0, url.getPath().lastIndexOf("!/")))))
        .limit(1);
  }
}
