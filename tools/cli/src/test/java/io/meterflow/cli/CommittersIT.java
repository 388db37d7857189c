package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run succeeds only if what it wrote is there, whatever the site does with jobs. */
class CommittersIT extends WithTables {
  private static final String FACTORY = "mapreduce.outputcommitter.factory.class=";
  private static final String MANIFEST =
      FACTORY
          + "org.apache.hadoop.mapreduce.lib.output.committer.manifest.ManifestCommitterFactory";
  private static final String HFILES = "meterflow.hbase.bulk=always";
  private static final String LOST = "test.lost-files";

  /** Commits a job, and then loses the files that match a glob. */
  public static final class Lossy extends PathOutputCommitterFactory {
    @Override
    public PathOutputCommitter createOutputCommitter(
        org.apache.hadoop.fs.Path output, TaskAttemptContext task) throws IOException {
      return new FileOutputCommitter(output, task) {
        @Override
        public void commitJob(JobContext job) throws IOException {
          super.commitJob(job);
          FileSystem fs = output.getFileSystem(job.getConfiguration());
          for (FileStatus lost :
              fs.globStatus(
                  new org.apache.hadoop.fs.Path(output, job.getConfiguration().get(LOST)))) {
            fs.delete(lost.getPath(), true);
          }
        }
      };
    }
  }

  private Shell.Exit ingest(double difference, String... settings) throws IOException {
    Path file = tables.file("difference", List.of("A;2024-06-01;" + difference));
    return tables.run(
        "ingest", Stream.concat(Stream.of("--readings", file), Stream.of(settings)).toArray());
  }

  @Test
  void theManifestCommitterLosesNothing() throws IOException {
    ingest(4, MANIFEST, HFILES).succeeded();
    assertThat(ingest(4).succeeded()).contains("1 already there");
    tables.aggregate();
    tables.rerun("2024-06-01", MANIFEST, HFILES);
    assertThat(tables.sums("2024-06-01")).containsOnly(4.0);

    Path examples = TestSandbox.CHECKOUT.resolve("examples/readings.csv");
    tables.run("aggregate", "--readings", examples, "--out", folder.resolve("usual")).succeeded();
    tables
        .run("aggregate", "--readings", examples, "--out", folder.resolve("out"), MANIFEST)
        .succeeded();
    for (String name : List.of("aggregates.csv", "leaks.csv")) {
      assertThat(folder.resolve("out").resolve(name))
          .hasSameTextualContentAs(folder.resolve("usual").resolve(name));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "table-*,does not show what this run wrote",
    "_samples-*,its files are not all in",
    "_SUCCESS*,its files are not all in",
    "part-*,it read 0 of the"
  })
  void lostFilesFailTheRunAndRemoveNoRow(String lost, String message) throws IOException {
    ingest(4).succeeded();
    tables.aggregate();
    ingest(5).succeeded();
    assertThat(
            tables
                .run(
                    "aggregate",
                    "--tables",
                    "readings",
                    "--groups",
                    folder.resolve("groups.csv"),
                    HFILES,
                    FACTORY + Lossy.class.getName(),
                    LOST + "=" + lost)
                .failed())
        .contains(message);
    assertThat(tables.sums("2024-06-01")).containsOnly(4.0);
    tables.aggregate();
    assertThat(tables.sums("2024-06-01")).containsOnly(5.0);
  }

  @Test
  void aJobThatHadoopHasLostSightOfIsNoSuccess() throws IOException {
    assertThat(
            ingest(
                    4,
                    "--yarn",
                    "mapreduce.jobhistory.address=",
                    "mapreduce.job.am-access-disabled=true")
                .failed())
        .contains("no counters", "mapreduce.jobhistory.address");
  }
}
