package io.meterflow.loader;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlainLineReaderTest {
  private static final List<String> PARTS =
      List.of("\n", "\r", "\r\n", "a", "\u000b", "\f", "é", "\uFEFF", "\0", "ten bytes.");

  private final TaskAttemptContext context =
      new TaskAttemptContextImpl(new Configuration(), new TaskAttemptID());

  @TempDir Path folder;

  @Test
  void givesHadoopsLinesAndOffsetsForEverySplit() throws Exception {
    Random random = new Random(6);
    for (int round = 0; round < 150; round++) {
      assertSameLines(randomText(random), 1 + random.nextInt(12));
    }
  }

  @Test
  void aLineOrItsEndMayLieAcrossTwoReads() throws Exception {
    Random random = new Random(7);
    for (int length = 65_530; length < 65_540; length++) {
      for (String ending : List.of("", "\r", "\n", "\r\n", "\r\nb", "\r\rb")) {
        assertSameLines("x".repeat(length) + ending, 1 << 20);
      }
      assertSameLines("y".repeat(3 * length) + randomText(random).repeat(4000), length);
    }
  }

  private static String randomText(Random random) {
    return random
        .ints(random.nextInt(20), 0, PARTS.size())
        .mapToObj(PARTS::get)
        .collect(Collectors.joining());
  }

  private void assertSameLines(String text, int splitSize) throws Exception {
    Path file = Files.writeString(folder.resolve("lines"), text);
    long length = Files.size(file);
    for (long start = 0; start == 0 || start < length; start += splitSize) {
      FileSplit split =
          new FileSplit(
              new org.apache.hadoop.fs.Path(file.toUri()),
              start,
              Math.min(splitSize, length - start),
              null);
      assertThat(read(new PlainLineReader(), split)).isEqualTo(read(new LineRecordReader(), split));
    }
  }

  private List<String> read(RecordReader<LongWritable, Text> reader, FileSplit split)
      throws Exception {
    List<String> lines = new ArrayList<>();
    try (reader) {
      reader.initialize(split, context);
      while (reader.nextKeyValue()) {
        lines.add(reader.getCurrentKey() + " " + reader.getCurrentValue());
      }
    }
    return lines;
  }
}
