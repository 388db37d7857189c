package io.meterflow.benchmarks;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;

/**
 * Finds records by a pattern on their task with Avro's generic reader: on all cores, with its fast
 * reader switched on and its records reused. It decodes either every record whole, or only the task
 * through a projection and then the hits whole.
 */
public final class AvroPeer {
  private static final long RANGE_BYTES = 16 << 20;

  private record Range(File file, long from) {}

  private AvroPeer() {}

  /** Takes the tree, the pattern, "whole" or "projected", and the file for the JSON lines. */
  public static void main(String[] arguments) throws IOException {
    List<Range> ranges = new ArrayList<>();
    try (Stream<Path> entries = Files.walk(Path.of(arguments[0]))) {
      for (Path file : entries.filter(Files::isRegularFile).sorted().toList()) {
        for (long from = 0; from < Files.size(file); from += RANGE_BYTES) {
          ranges.add(new Range(file.toFile(), from));
        }
      }
    }
    Pattern pattern = Pattern.compile(arguments[1]);
    boolean projected = arguments[2].equals("projected");
    AtomicInteger next = new AtomicInteger();
    String[] hits = new String[ranges.size()];
    IntStream.range(0, Runtime.getRuntime().availableProcessors())
        .parallel()
        .forEach(
            core -> {
              for (int i = next.getAndIncrement(); i < hits.length; i = next.getAndIncrement()) {
                hits[i] = search(ranges.get(i), pattern.matcher(""), projected);
              }
            });
    try (Writer out = Files.newBufferedWriter(Path.of(arguments[3]))) {
      for (String lines : hits) {
        out.write(lines);
      }
    }
  }

  private static String search(Range range, Matcher matcher, boolean projected) {
    StringBuilder hits = new StringBuilder();
    try (DataFileReader<Object> file =
        new DataFileReader<>(range.file(), new GenericDatumReader<>())) {
      Schema schema = file.getSchema();
      DatumReader<GenericRecord> whole = reader(schema, schema);
      DatumReader<GenericRecord> first = projected ? reader(schema, taskAlone(schema)) : whole;
      GenericRecord record = null;
      BinaryDecoder in = null;
      file.sync(range.from());
      while (file.previousSync() < range.from() + RANGE_BYTES + 16 && file.hasNext()) {
        ByteBuffer block = file.nextBlock();
        int start = block.arrayOffset() + block.position();
        int end = start + block.remaining();
        in = DecoderFactory.get().binaryDecoder(block.array(), start, end - start, in);
        for (long left = file.getBlockCount(); left > 0; left--) {
          int from = end - in.inputStream().available();
          record = first.read(record, in);
          Object task = record.get("task");
          if (task != null && matcher.reset(task.toString()).lookingAt()) {
            BinaryDecoder hit =
                DecoderFactory.get().binaryDecoder(block.array(), from, end - from, null);
            hits.append(whole.read(null, hit)).append('\n');
          }
        }
      }
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
    return hits.toString();
  }

  private static DatumReader<GenericRecord> reader(Schema written, Schema wanted)
      throws IOException {
    return new GenericData().getFastReaderBuilder().createDatumReader(written, wanted);
  }

  private static Schema taskAlone(Schema schema) {
    Schema.Field task = new Schema.Field("task", schema.getField("task").schema());
    return Schema.createRecord(schema.getFullName(), null, null, false, List.of(task));
  }
}
