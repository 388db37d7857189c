package io.meterflow.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.meterflow.recordfinder.avro.AvroFile;
import io.meterflow.recordfinder.avro.PlainValues;
import io.meterflow.recordfinder.avro.Schemas;
import io.meterflow.recordfinder.match.RecordFilter;
import io.meterflow.recordfinder.match.Scope;
import io.meterflow.recordfinder.spec.SearchSpec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.hadoop.fs.FileStatus;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** An Avro file is refused, or its records can be both searched and decoded. */
class AvroFuzzTest {
  private static final String SCHEMA =
      """
      {"type": "record", "name": "E", "fields": [
        {"name": "type", "type": ["null", "string"]},
        {"name": "n", "type": {"type": "array", "items": "long"}},
        {"name": "m", "type": {"type": "map", "values": "double"}},
        {"name": "k", "type": {"type": "enum", "name": "K", "symbols": ["A", "B"]}},
        {"name": "f", "type": {"type": "fixed", "name": "F", "size": 2, "logicalType": "decimal", "precision": 4, "scale": 1}},
        {"name": "next", "type": ["null", "E"]}]}
      """;
  private static final String RECORD =
      """
      {"type": {"string": "leak"}, "n": [1, -300], "m": {"x": 0.5}, "k": "B", "f": "ab", "next":
        {"E": {"type": null, "n": [], "m": {}, "k": "A", "f": "cd", "next": null}}}
      """;
  private static final SearchSpec SPEC =
      SearchSpec.parse(
          "{\"spec\": {\"type\": \"le.k\", \"m.x\": {\"$gt\": 0}, \"next.f\": 1}, \"match\": \"any\"}"
              .getBytes(UTF_8));

  @TempDir static Path folder;

  static Stream<byte[]> seeds() throws IOException {
    Schema schema = new Schema.Parser().parse(SCHEMA);
    Object record =
        new GenericDatumReader<>(schema)
            .read(null, DecoderFactory.get().jsonDecoder(schema, RECORD));
    List<byte[]> seeds = new ArrayList<>();
    for (String codec : List.of("null", "deflate", "snappy", "bzip2", "xz", "zstandard")) {
      ByteArrayOutputStream file = new ByteArrayOutputStream();
      try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
        out.setCodec(codec.equals("xz") ? CodecFactory.xzCodec(0) : CodecFactory.fromString(codec));
        out.create(schema, file, "sixteen bytes ok".getBytes(UTF_8));
        out.append(record);
        out.sync();
        out.append(record);
        out.append(record);
      }
      seeds.add(file.toByteArray());
    }
    return seeds.stream();
  }

  @MethodSource("seeds")
  @FuzzTest
  void isReadOrRefused(byte[] input) throws Exception {
    FileStatus status = Inputs.write(folder, "part.avro", input);
    Inputs.unlessRefused(
        () -> {
          try (AvroFile file = AvroFile.open(status.getPath(), input.length, Inputs.CONF)) {
            var schema = Schemas.embedded(file.schema(), "part.avro");
            RecordFilter filter = new RecordFilter(SPEC, Scope.EVERYWHERE, schema);
            file.readBlocks(
                0,
                input.length,
                (block, records) -> {
                  for (int left = records; left > 0; left--) {
                    int start = block.position();
                    filter.accepts(block);
                    var searched = block.since(start);
                    PlainValues.read(schema, searched);
                    assertThat(searched.remaining()).as("bytes searched but not decoded").isZero();
                  }
                },
                bytes -> {});
            return schema;
          }
        });
  }
}
