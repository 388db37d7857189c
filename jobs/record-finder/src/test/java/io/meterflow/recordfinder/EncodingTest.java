package io.meterflow.recordfinder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.recordfinder.avro.AvroFile;
import io.meterflow.recordfinder.avro.Cursor;
import io.meterflow.recordfinder.avro.PlainValues;
import io.meterflow.recordfinder.avro.Skipper;
import io.meterflow.runtime.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.RandomData;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The skipper, the decoder and the block reader, beside what Avro's own writer wrote. */
class EncodingTest {
  @TempDir Path folder;

  private static Schema randomSchema(Random random, int depth) {
    Schema.Type type = Schema.Type.values()[random.nextInt(depth < 2 ? 5 : 14)];
    String name = "N" + random.nextInt(Integer.MAX_VALUE);
    return switch (depth > 3 ? Schema.Type.values()[6 + random.nextInt(8)] : type) {
      case RECORD ->
          Schema.createRecord(
              name,
              null,
              null,
              false,
              IntStream.range(0, random.nextInt(7))
                  .mapToObj(i -> new Schema.Field("f" + i, randomSchema(random, depth + 1)))
                  .toList());
      case ENUM -> Schema.createEnum(name, null, null, List.of("A", "B"));
      case FIXED -> Schema.createFixed(name, null, null, random.nextInt(9));
      case ARRAY -> Schema.createArray(randomSchema(random, depth + 1));
      case MAP -> Schema.createMap(randomSchema(random, depth + 1));
      case UNION -> {
        Map<String, Schema> branches =
            new HashMap<>(Map.of("null", Schema.create(Schema.Type.NULL)));
        Stream.generate(() -> randomSchema(random, depth + 1))
            .limit(1 + random.nextInt(2))
            .filter(branch -> !branch.isUnion())
            .forEach(branch -> branches.put(branch.getName(), branch));
        List<Schema> shuffled = new ArrayList<>(branches.values());
        Collections.shuffle(shuffled, random);
        yield Schema.createUnion(shuffled);
      }
      default -> Schema.create(Schema.Type.values()[6 + random.nextInt(8)]);
    };
  }

  private static Object plain(Object value) {
    Map<String, Object> map = new HashMap<>();
    if (value instanceof GenericRecord record) {
      record.getSchema().getFields().forEach(f -> map.put(f.name(), plain(record.get(f.pos()))));
      return map;
    } else if (value instanceof Map<?, ?> entries) {
      entries.forEach((key, item) -> map.put(key.toString(), plain(item)));
      return map;
    } else if (value instanceof List<?> list) {
      return list.stream().map(EncodingTest::plain).toList();
    } else if (value instanceof GenericFixed fixed) {
      return Base64.getEncoder().encodeToString(fixed.bytes());
    } else if (value instanceof ByteBuffer bytes) {
      return UTF_8.decode(Base64.getEncoder().encode(bytes.duplicate())).toString();
    } else if (value instanceof Integer number) {
      return number.longValue();
    }
    return value == null || value instanceof Number || value instanceof Boolean
        ? value
        : value.toString();
  }

  @Property(tries = 500, seed = "8")
  void skipsAndDecodesAnySchema(@ForAll long seed, @ForAll boolean sizedStretches)
      throws IOException {
    Schema schema = randomSchema(new Random(seed), 0);
    Object value = new RandomData(schema, 1, seed).iterator().next();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Encoder out =
        sizedStretches
            ? new EncoderFactory().configureBlockSize(64).blockingBinaryEncoder(bytes, null)
            : EncoderFactory.get().binaryEncoder(bytes, null);
    new GenericDatumWriter<>(schema).write(value, out);
    out.flush();

    Cursor in = new Cursor(bytes.toByteArray(), 0, bytes.size());
    in.skip(Skipper.of(schema));
    assertThat(in.remaining()).isZero();
    assertThat(PlainValues.read(schema, in.since(0))).isEqualTo(plain(value));
  }

  @Test
  void aRecursiveValueIsReadUpToTheLimit() {
    Schema chain =
        Finds.schema("{'type':'record','name':'C','fields':[{'name':'next','type':['null','C']}]}");
    byte[] links = new byte[100_000];
    Arrays.fill(links, 0, links.length - 1, (byte) 2);
    Cursor shallow = new Cursor(links, links.length - 200, links.length);
    shallow.skip(Skipper.of(chain));
    assertThat(shallow.remaining()).isZero();
    assertThatThrownBy(() -> Skipper.of(chain).after(links, 0, links.length))
        .hasMessageContaining("500 levels");
  }

  @Test
  void schemasAtTheStatedLimitsAreSkipped() {
    List<Schema> alternatives =
        IntStream.range(0, 1000).mapToObj(at -> Schema.createFixed("F" + at, "", "", at)).toList();
    byte[] lastAlternative = Arrays.copyOf(new byte[] {(byte) 0xce, 0x0f}, 2 + 999);
    assertThat(Skipper.of(Schema.createUnion(alternatives)).after(lastAlternative, 0, 1001))
        .isEqualTo(1001);
    assertThat(Skipper.of(emptyLists(15_000)).after(new byte[15_000], 0, 15_000)).isEqualTo(15_000);
    assertThatThrownBy(() -> Skipper.of(emptyLists(30_000))).hasMessageContaining("too many");
  }

  @Test
  void aRecordOfManyLargeUnionsIsSkipped() {
    Schema union =
        Schema.createUnion(
            IntStream.range(0, 1000)
                .mapToObj(at -> Schema.createFixed("F" + at, "", "", at))
                .toList());
    assertThat(Skipper.of(Collections.nCopies(60, union)).after(new byte[60], 0, 60)).isEqualTo(60);
  }

  @Test
  void recordsThatDoubleAtEachLevelButHoldNothingAreSkippedAtOnce() {
    Schema level = Schema.create(Schema.Type.NULL);
    for (int depth = 0; depth < 60; depth++) {
      List<Schema.Field> halves =
          List.of(new Schema.Field("a", level), new Schema.Field("b", level));
      level = Schema.createRecord("R" + depth, "", "", false, halves);
    }
    assertThat(Skipper.of(level).after(new byte[0], 0, 0)).isZero();
  }

  private static List<Schema> emptyLists(int count) {
    return Stream.generate(() -> Schema.createArray(Schema.create(Schema.Type.INT)))
        .limit(count)
        .toList();
  }

  private static List<Object> read(Path file, long splitSize) throws IOException {
    List<Object> records = new ArrayList<>();
    long length = Files.size(file);
    for (long from = 0; from == 0 || from < length; from += splitSize) {
      try (AvroFile avro =
          AvroFile.open(new org.apache.hadoop.fs.Path(file.toUri()), length, CONF)) {
        avro.readBlocks(
            from,
            Math.min(length, from + splitSize),
            (block, count) -> {
              for (int i = 0; i < count; i++) {
                records.add(PlainValues.read(Finds.EVENT, block));
              }
            },
            bytes -> {});
      }
    }
    return records;
  }

  private static final Configuration CONF = new Configuration();

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "bzip2", "xz", "zstandard"})
  void everyCodecGivesEachRecordOnceAtAnySplitSize(String codec) throws IOException {
    Path file = Finds.events(folder.resolve("a.avro"), codec, 1, 2, 3);
    for (int size : new int[] {1, 17, 1000}) {
      assertThat(read(file, size).toString())
          .isEqualTo("[{id=1, type=leak}, {id=2, type=gap}, {id=3, type=leak}]");
    }
  }

  @Test
  void aFileThatIsCutAnywhereButBetweenBlocksIsNamed() throws IOException {
    byte[] whole = Files.readAllBytes(Finds.events(folder.resolve("a.avro"), "null", 1, 2, 3));
    List<Integer> readable = new ArrayList<>();
    for (int length = 0; length <= whole.length; length++) {
      try {
        Path cut = Files.write(folder.resolve("cut.avro"), Arrays.copyOf(whole, length));
        readable.add(read(cut, 50).size());
      } catch (BadInputException refused) {
        assertThat(refused).hasMessageContaining("cut.avro");
      }
    }
    assertThat(readable).containsExactly(0, 1, 2, 3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "bzip2", "xz", "zstandard"})
  void aChangedByteNeverLosesARecordInSilence(String codec) throws IOException {
    byte[] whole = Files.readAllBytes(Finds.events(folder.resolve("a.avro"), codec, 1, 2));
    long header = Files.size(Finds.events(folder.resolve("b.avro"), codec));
    for (int at = (int) header - 16; at < whole.length; at++) {
      byte[] changed = whole.clone();
      changed[at] ^= (byte) (1 << (at % 8));
      try {
        assertThat(read(Files.write(folder.resolve("bad.avro"), changed), 100)).hasSize(2);
      } catch (BadInputException refused) {
        assertThat(refused).hasMessageContaining("bad.avro");
      }
    }
  }
}
