package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.jspecify.annotations.Nullable;

/** Invents job reports that are shaped like WMArchive's: steps with outputs, runs and timings. */
final class JobReports {
  static final int YEAR = 2016;
  private static final int WORKFLOWS = 1000;

  private static final long FILE_BYTES = 64 << 20;
  private static final Schema TEXT = orNull(Schema.Type.STRING);
  private static final Schema WHOLE = orNull(Schema.Type.LONG);
  private static final Schema REAL = orNull(Schema.Type.DOUBLE);

  private final SplittableRandom random = new SplittableRandom(1);

  private JobReports() {}

  /** Writes files, two to a day, until they hold that many bytes. Returns the number of records. */
  static long write(Path tree, long bytes, String codec) throws IOException {
    JobReports reports = new JobReports();
    Schema schema = schema();
    long records = 0;
    long written = 0;
    for (int number = 0; written < bytes; number++) {
      String day = LocalDate.of(YEAR, 1, 1).plusDays(number / 2).toString();
      Path file = tree.resolve(day.replace('-', '/')).resolve(number + ".avro");
      Files.createDirectories(file.getParent());
      try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
        out.setCodec(CodecFactory.fromString(codec)).create(schema, file.toFile());
        while (Files.size(file) < Math.min(FILE_BYTES, bytes - written)) {
          for (int i = 0; i < 100; i++, records++) {
            out.append(reports.invent(schema, ""));
          }
        }
      }
      written += Files.size(file);
    }
    return records;
  }

  private static Schema schema() {
    Schema runs = list(record("Run", "lumis", list(WHOLE), "runNumber", WHOLE));
    Schema output =
        record(
            "Output",
            "dataset module era tag version",
            TEXT,
            "inputLFNs outputLFNs",
            list(WHOLE),
            "prep_id guid checksum",
            TEXT,
            "events size",
            WHOLE,
            "location catalog branch status",
            TEXT,
            "runs",
            runs);
    Schema input = record("Input", "catalog type guid", TEXT, "lfn events", WHOLE, "runs", runs);
    Schema performance =
        record(
            "Performance",
            "memory",
            record("Memory", "rss virtual", REAL),
            "cpu",
            record("Cpu", "job loop event least most mean wall throughput", REAL),
            "storage",
            record("Storage", "readMB readSeconds readOps cached writeMB writeSeconds", REAL));
    Schema errors = list(record("Fault", "type", TEXT, "exitCode", WHOLE, "details", TEXT));
    Schema step =
        record(
            "Step",
            "output",
            list(output),
            "input",
            list(input),
            "site name",
            TEXT,
            "performance",
            performance,
            "errors",
            errors,
            "start stop status",
            WHOLE);
    return record(
        "Report",
        "steps",
        list(step),
        "campaign task",
        TEXT,
        "LFNArray PFNArray",
        list(TEXT),
        "meta_data",
        record("Meta", "jobstate jobtype host", TEXT, "ts", WHOLE),
        "wmaid",
        TEXT);
  }

  /** Takes names, with spaces between them, and their type, in turn. */
  private static Schema record(String name, Object... namesAndTypes) {
    SchemaBuilder.FieldAssembler<Schema> fields = SchemaBuilder.record(name).fields();
    for (int i = 0; i < namesAndTypes.length; i += 2) {
      for (String field : namesAndTypes[i].toString().split(" ")) {
        fields = fields.name(field).type((Schema) namesAndTypes[i + 1]).noDefault();
      }
    }
    return fields.endRecord();
  }

  private static Schema list(Schema item) {
    return Schema.createArray(item);
  }

  private static Schema orNull(Schema.Type type) {
    return Schema.createUnion(Schema.create(type), Schema.create(Schema.Type.NULL));
  }

  private @Nullable Object invent(Schema schema, String field) {
    return switch (schema.getType()) {
      case RECORD -> {
        GenericData.Record record = new GenericData.Record(schema);
        schema
            .getFields()
            .forEach(each -> record.put(each.pos(), invent(each.schema(), each.name())));
        yield record;
      }
      case ARRAY ->
          Stream.generate(() -> invent(schema.getElementType(), field))
              .limit(items(field))
              .toList();
      case UNION -> random.nextInt(10) == 0 ? null : invent(schema.getTypes().get(0), field);
      case LONG -> random.nextLong(1L << (1 + random.nextInt(24)));
      case DOUBLE -> random.nextInt(10_000_000) / 1000.0;
      default -> text(field);
    };
  }

  private int items(String field) {
    return switch (field) {
      case "steps" -> 3;
      case "lumis", "LFNArray", "PFNArray" -> 1 + random.nextInt(7);
      case "errors" -> random.nextInt(8) / 7;
      default -> random.nextInt(3);
    };
  }

  private String text(String field) {
    return switch (field) {
      case "task" -> "/workflow_" + random.nextInt(WORKFLOWS) + "/DIGI/MergeOutput";
      case "name" -> List.of("cmsRun1", "stageOut1", "logArch1").get(random.nextInt(3));
      case "wmaid", "guid" -> new UUID(random.nextLong(), random.nextLong()).toString();
      case "LFNArray", "PFNArray" ->
          "/store/unmerged/RunIISummer16/JetHT/GEN-SIM-RAW/v1/00000/" + text("guid") + ".root";
      default -> field + "-value-" + random.nextInt(WORKFLOWS);
    };
  }
}
