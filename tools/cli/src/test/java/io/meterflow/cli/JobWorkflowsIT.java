package io.meterflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The workflows of the jobs on files, on a real Oozie. */
class JobWorkflowsIT {
  @TempDir Path folder;

  private static String exported(TestPipeline pipeline, String workflow, String day, String name)
      throws IOException {
    try (InputStream in =
        pipeline.hdfs.open(
            new org.apache.hadoop.fs.Path(pipeline.path(workflow + "/exports", day), name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @Test
  void plugOutliersAreScheduled() throws Exception {
    TestPipeline pipeline = new TestPipeline("plugs", folder);
    Path loads =
        Files.write(
            folder.resolve("loads.csv"), List.of("0,5,0,0,0,10", "1,5,1,0,0,20", "2,5,2,0,0,30"));
    pipeline.run("plugs outliers", loads, "--out", folder.resolve("expected")).succeeded();
    pipeline.run("stage plug-outliers --day 2024-05-02 --files", loads).succeeded();

    String table =
        pipeline
            .launch(
                "schedule plug-outliers --start 2024-05-02 --end 2024-05-02 --zone Asia/Tokyo"
                    + " --wait")
            .succeeded();

    assertThat(table).containsPattern("2024-05-02 +done +\\d+ s +1 +1");
    assertThat(folder.resolve("expected/outliers.csv"))
        .hasContent(exported(pipeline, "plug-outliers", "2024-05-02", "outliers.csv"));
  }

  @Test
  void aRerunOfPhasorStatisticsFailsOnlyTheDayWithNoDelivery() throws Exception {
    TestPipeline pipeline = new TestPipeline("phasors", folder);
    pipeline.run("phasor generate --duration 1m --out", folder.resolve("archives")).succeeded();
    pipeline
        .run("phasor stats", folder.resolve("archives"), "--out", folder.resolve("expected"))
        .succeeded();
    pipeline
        .run("stage phasor-stats --day 2024-05-02 --files", folder.resolve("archives"))
        .succeeded();

    Shell.Exit rerun = pipeline.run("rerun phasor-stats --from 2024-05-01 --to 2024-05-02 --wait");

    assertThat(rerun.status()).isEqualTo(1);
    assertThat(rerun.out())
        .containsPattern("2024-05-01 +failed.*Nothing has been delivered")
        .containsPattern("2024-05-02 +done");
    assertThat(folder.resolve("expected/blocks.csv"))
        .hasContent(exported(pipeline, "phasor-stats", "2024-05-02", "blocks.csv"));
  }

  @Test
  void aSavedSpecFindsEachDaysRecords() throws Exception {
    TestPipeline pipeline = new TestPipeline("finder", folder);
    Schema schema = SchemaBuilder.record("Event").fields().requiredString("site").endRecord();
    for (String day : List.of("2024-05-01", "2024-05-02")) {
      try (DataFileWriter<GenericRecord> file = new DataFileWriter<>(new GenericDatumWriter<>())) {
        file.create(
            schema,
            pipeline.hdfs.create(
                new org.apache.hadoop.fs.Path(pipeline.path("events", day), "part.avro")));
        for (String site : List.of("north " + day, "south " + day)) {
          file.append(new GenericRecordBuilder(schema).set("site", site).build());
        }
      }
    }
    pipeline.deploy();
    assertThat(pipeline.run("submit record-finder --day 2024-05-02").refused())
        .contains("meterflow.finder.tree");
    pipeline.deploy(
        "meterflow.finder.tree=/finder/events",
        "meterflow.finder.spec={\"spec\": {\"site\": \"north\"}}");

    String schedule =
        "schedule record-finder --start 2024-05-02 --end 2024-05-02 --zone Asia/Tokyo";
    pipeline.run(schedule).succeeded();
    TestPipeline.await(
        () ->
            pipeline
                .run("status record-finder")
                .succeeded()
                .matches("(?s).*waiting +no /finder/events/2024/05/02/_SUCCESS.*"),
        () -> pipeline.run("status record-finder").succeeded());
    pipeline
        .hdfs
        .create(new org.apache.hadoop.fs.Path(pipeline.path("events", "2024-05-02"), "_SUCCESS"))
        .close();
    assertThat(pipeline.run(schedule + " --wait").succeeded())
        .containsPattern("done +\\d+ s +1 +1");

    assertThat(exported(pipeline, "record-finder", "2024-05-02", "records.json"))
        .containsOnlyOnce("site")
        .contains("north 2024-05-02");
  }
}
