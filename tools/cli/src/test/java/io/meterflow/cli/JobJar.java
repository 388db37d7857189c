package io.meterflow.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs a job's jar as `hadoop jar` does, on the sandbox's class path. */
final class JobJar {
  private JobJar() {}

  /** The line is split at spaces. The words after it are passed as they are. */
  static Shell.Exit run(Shell shell, String job, String line, Object... words)
      throws IOException, InterruptedException {
    Path sandbox = TestSandbox.folder().root();
    String version = shell.meterflow("--version").succeeded().strip().split(" ")[1];
    List<Object> start =
        List.of(
            Path.of(System.getProperty("java.home"), "bin/java"),
            "@" + TestSandbox.CHECKOUT.resolve("conf/hbase-java.options"),
            "-cp",
            sandbox + "/conf:" + sandbox + "/lib/*:" + sandbox + "/hbase-lib/*",
            "org.apache.hadoop.util.RunJar",
            TestSandbox.CHECKOUT.resolve(
                "jobs/%s/target/meterflow-%s-%s-job.jar".formatted(job, job, version)));
    return shell.run(
        Stream.of(start.stream(), Stream.of(line.split(" ")), Stream.of(words))
            .<Object>flatMap(part -> part)
            .map(Object::toString)
            .toList());
  }
}
