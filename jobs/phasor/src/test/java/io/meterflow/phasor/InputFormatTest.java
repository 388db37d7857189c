package io.meterflow.phasor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.phasor.mapreduce.HistorianInputFormat;
import io.meterflow.phasor.mapreduce.StandardPointFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Arrays;
import java.util.Calendar;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputFormatTest {
  private static final List<Sample> SERIES =
      Sample.series(7, Sample.NOON, 3 * TestArchive.SLOTS, i -> i);

  @TempDir Path folder;

  @Property(tries = 25, seed = "7", shrinking = ShrinkingMode.OFF)
  void readsEachWantedRecordOnceAtAnySplitSize(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    try (RandomArchives archives = RandomArchives.of(random)) {
      JobConf conf =
          Formats.conf(
              archives.folder(),
              TestArchive.BLOCK * (1L + random.nextInt(9)) + random.nextInt(3) - 1);
      Stream<Sample> wanted = archives.stored().stream();
      if (random.nextBoolean()) {
        long from = RandomArchives.someTime(random, 0, 30);
        long to = RandomArchives.someTime(random, 30, 30);
        conf.set(HistorianInputFormat.POINTS, "3, 1,3-9");
        conf.set(HistorianInputFormat.FROM, Instant.ofEpochMilli(from).toString());
        conf.set(HistorianInputFormat.TO, Instant.ofEpochMilli(to).toString());
        wanted =
            wanted.filter(
                sample -> sample.point() != 2 && sample.time() >= from && sample.time() < to);
      }
      List<Sample> read = random.nextBoolean() ? Formats.read(conf) : Formats.readWithMapred(conf);
      assertThat(read.stream().sorted(Sample.ORDER).toList())
          .isEqualTo(wanted.sorted(Sample.ORDER).toList());
    }
  }

  @Property(tries = 150, seed = "7", shrinking = ShrinkingMode.OFF)
  void anArchiveCutAnywhereIsAnErrorThatNamesIt(@ForAll long seed) throws IOException {
    byte[] whole = new TestArchive().series(SERIES).bytes(true);
    Path file =
        Files.write(
            Files.createTempFile("cut", ".d"),
            Arrays.copyOf(whole, new Random(seed).nextInt(whole.length)));
    try {
      assertThatThrownBy(() -> Formats.read(Formats.conf(file, 1000)))
          .isInstanceOf(IOException.class)
          .hasMessageStartingWith(file + " is cut short");
    } finally {
      Files.delete(file);
    }
  }

  /** Offsets below 0 count from the end. */
  @ParameterizedTest
  @CsvSource({
    "-4,2147483647,index",
    "-4,-1,index",
    "-4,0,index",
    "-4,2,calls for",
    "-8,2147483647,index",
    "-8,4194305,index",
    "-8,0,index",
    "-44,0,impossible point",
    "-44,-2,impossible point",
    "1034,-5,impossible time",
    "4,65535,impossible time"
  })
  void absurdNumbersAreErrors(int offset, int number, String cause) throws IOException {
    byte[] bytes = new TestArchive().series(SERIES).bytes(true);
    ByteBuffer.wrap(bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(Math.floorMod(offset, bytes.length), number);
    Files.write(folder.resolve("bad.d"), bytes);
    assertThatThrownBy(() -> Formats.read(Formats.conf(folder, 1000)))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll("bad.d", cause);
  }

  @Test
  void twoArchivesEndToEndAreNotTakenForAPaddedOne() throws IOException {
    Path file = new TestArchive().series(SERIES).write(folder.resolve("twice.d"));
    Files.write(file, Files.readAllBytes(file), StandardOpenOption.APPEND);
    assertThatThrownBy(() -> Formats.read(Formats.conf(folder, 1000)))
        .hasMessageContainingAll("twice.d", "calls for");
  }

  @Test
  void filtersLeaveBlocksUnread() throws Exception {
    byte[] bytes =
        new TestArchive().series(SERIES.subList(0, 204)).block(8, SERIES.subList(0, 5)).bytes(true);
    // Reading the last block would now fail.
    Arrays.fill(bytes, 2 * TestArchive.BLOCK, 3 * TestArchive.BLOCK, (byte) -1);
    JobConf conf = Formats.conf(Files.write(folder.resolve("a.d"), bytes), 1 << 20);
    conf.set(HistorianInputFormat.POINTS, "7");
    conf.set(HistorianInputFormat.TO, "2024-03-01 12:00:01");
    assertThat(Formats.read(conf)).isEqualTo(SERIES.subList(0, 30));
    conf.unset(HistorianInputFormat.TO);
    conf.unset(HistorianInputFormat.POINTS);
    conf.set(HistorianInputFormat.FROM, "2024-03-02");
    assertThat(Formats.read(conf)).isEmpty();
    conf.unset(HistorianInputFormat.FROM);
    conf.set(HistorianInputFormat.TO, "2024-02-01");
    byte[] later = new TestArchive().series(SERIES).bytes(true);
    Arrays.fill(later, 0, TestArchive.BLOCK, (byte) -1);
    // The archive's start is the first field of its trailer, in seconds since 1995.
    ByteBuffer.wrap(later).order(ByteOrder.LITTLE_ENDIAN).putDouble(later.length - 32, 920_376_000);
    Files.write(folder.resolve("a.d"), later);
    assertThat(Formats.read(conf)).isEmpty();
  }

  @Test
  void keysAndValuesAreThoseOfTheOldClasses() throws IOException {
    JobConf conf =
        Formats.conf(new TestArchive().series(SERIES).write(folder.resolve("a.d")), 1 << 20);
    var format = new io.meterflow.phasor.mapred.HistorianInputFormat();
    LongWritable key = new LongWritable();
    StandardPointFile first = new StandardPointFile();
    StandardPointFile second = new StandardPointFile();
    try (var reader = format.getRecordReader(format.getSplits(conf, 1)[0], conf, Reporter.NULL)) {
      assertThat(reader.next(key, first) && reader.next(key, second)).isTrue();
      assertThat(List.of(key.get(), reader.getPos())).containsExactly(10L, 20L);
    }
    assertThat(second.GetCalendar().toInstant()).isEqualTo("2024-03-01T12:00:00.033Z");
    assertThat(second.GetCalendar().get(Calendar.HOUR_OF_DAY)).isEqualTo(12);
    assertThat(first.CalcDeltaInMS(second)).isEqualTo(33);
    assertThat(first.compareTo(second)).isNegative();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    second.write(new DataOutputStream(bytes));
    assertThat(HexFormat.of().formatHex(bytes.toByteArray()))
        .isEqualTo("36dbd2c0" + "043d" + "3f800000" + "00000007");
    assertThat(
            Sample.of(
                StandardPointFile.read(
                    new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())))))
        .isEqualTo(SERIES.get(1));
  }
}
