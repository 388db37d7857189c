package io.meterflow.readings.formats;

import static io.meterflow.readings.formats.Tables.readings;
import static io.meterflow.readings.formats.Tables.refusal;
import static io.meterflow.readings.formats.Tables.rows;
import static io.meterflow.readings.formats.Tables.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.readings.value.Amounts;
import io.meterflow.readings.value.Decimals;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest {
  private static final String FLEET =
      "required binary serial (STRING); required int64 time (TIMESTAMP(MILLIS,true)); optional"
          + " float consumption;";
  private static final long NEW_YEAR = 1_704_067_200;

  @TempDir Path folder;
  private WriterVersion version = WriterVersion.PARQUET_1_0;

  private Path write(
      String columns, CompressionCodecName codec, int rows, ObjIntConsumer<Group> fill)
      throws IOException {
    MessageType schema = MessageTypeParser.parseMessageType("message m {" + columns + "}");
    Path file = folder.resolve("part-0");
    try (ParquetWriter<Group> out =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(schema)
            .withWriterVersion(version)
            .withCompressionCodec(codec)
            .withRowGroupRowCountLimit(700)
            .withPageRowCountLimit(100)
            .withDictionaryPageSize(2000)
            .build()) {
      for (int at = 0; at < rows; at++) {
        Group row = new SimpleGroup(schema);
        fill.accept(row, at);
        out.write(row);
      }
    }
    return file;
  }

  private Path fleet(CompressionCodecName codec) throws IOException {
    return write(
        FLEET,
        codec,
        3000,
        (row, at) ->
            row.append("serial", "M" + at % 7)
                .append("time", (NEW_YEAR + at / 7 * 3600L) * 1000)
                .append("consumption", at / 10f));
  }

  @ParameterizedTest
  @EnumSource(names = {"UNCOMPRESSED", "SNAPPY", "GZIP", "LZ4_RAW"})
  void givesTheReadingsOfTheSameCsvAlsoInAZip(CompressionCodecName codec) throws IOException {
    StringBuilder csv = new StringBuilder("serial,time,consumption\n");
    for (int at = 0; at < 3000; at++) {
      csv.append(
          "M"
              + at % 7
              + ","
              + Instant.ofEpochSecond(NEW_YEAR + at / 7 * 3600L)
              + ","
              + at / 10
              + "."
              + at % 10
              + "\n");
    }
    List<String> expected = readings(Files.writeString(folder.resolve("a.csv"), csv));
    Path file = fleet(codec);
    assertThat(readings(file)).hasSize(3000).isEqualTo(expected);
    assertThat(readings(Files.write(folder.resolve("a.zip"), zip("a", Files.readAllBytes(file)))))
        .isEqualTo(expected);
  }

  @Test
  void givesEachRowOnceWhereverItIsCut() throws IOException {
    Source file = Tables.in(fleet(CompressionCodecName.SNAPPY)).get(0);
    assertThat(file.isSplittable()).isTrue();
    for (long step : new long[] {301, file.length() / 2, file.length() - 1}) {
      List<String> pieces = new ArrayList<>();
      for (long start = 0; start < file.length(); start += step) {
        pieces.addAll(rows(file, start, Math.min(file.length(), start + step)));
      }
      assertThat(pieces).hasSize(3001).isEqualTo(rows(file, 0, file.length()));
    }
    assertThat(rows(file, 0, file.length() / 2)).hasSizeBetween(1000, 2200);
  }

  @ParameterizedTest
  @EnumSource
  void keepsMissingValuesInTheirRows(WriterVersion written) throws IOException {
    version = written;
    Random random = new Random(1);
    List<String> expected = new ArrayList<>(List.of("a,b,c"));
    Path file =
        write(
            "optional binary a (STRING); optional int64 b; optional double c;",
            CompressionCodecName.SNAPPY,
            5000,
            (row, at) -> {
              int value = random.nextInt(1 + at % 1500);
              boolean a = at / 300 % 3 == 0 && random.nextInt(9) > 0;
              boolean b = random.nextBoolean();
              boolean c = at % 1000 > 10;
              if (a) {
                row.append("a", (value % 2 == 0 ? "M" : " Mé") + value);
              }
              if (b) {
                row.append("b", (long) value);
              }
              if (c) {
                row.append("c", value + 0.5);
              }
              expected.add(
                  (a ? (value % 2 == 0 ? "M" : "Mé") + value : "")
                      + ","
                      + (b ? value : "")
                      + ","
                      + (c ? value + ".5" : ""));
            });
    assertThat(rows(file)).isEqualTo(expected);
  }

  @Test
  void spellsEachTypeAndLeavesOutNestedColumns() throws IOException {
    Path file =
        write(
            """
            required int32 a (DATE); required int64 b (TIMESTAMP(NANOS,false)); required int32 c (TIME(MILLIS,false));
            required int96 d; required int64 e (DECIMAL(10,3)); required fixed_len_byte_array(2) f (DECIMAL(4,1));
            required int64 g; required double h; optional double i; required int32 j (INTEGER(32,false));
            required boolean k; repeated int32 list; optional group nested { optional int32 x; }
            """,
            CompressionCodecName.UNCOMPRESSED,
            1,
            (row, at) ->
                row.append("a", 19_723)
                    .append("b", NEW_YEAR * 1_000_000_000 + 500_000_000)
                    .append("c", 3_600_000)
                    .append("d", new NanoTime(2_460_311, 60_000_000_000L))
                    .append("e", -1250L)
                    .append("f", Binary.fromConstantByteArray(new byte[] {1, 1}))
                    .append("g", 871_687_120_000_000_001L)
                    .append("h", 0.1 + 0.2)
                    .append("j", -1)
                    .append("k", true)
                    .append("list", 1));
    assertThat(rows(file))
        .containsExactly(
            "a,b,c,d,e,f,g,h,i,j,k",
            "2024-01-01,2024-01-01T00:00:00.5,01:00:00,2024-01-01T00:01:00Z,-1.25,25.7,871687120000000001,0.30000000000000004,,4294967295,true");
  }

  @Test
  void namesDamage() throws IOException {
    Path file = fleet(CompressionCodecName.UNCOMPRESSED);
    byte[] bytes = Files.readAllBytes(file);
    refusal(Files.write(file, Arrays.copyOf(bytes, bytes.length / 2)))
        .hasMessageContaining("as Parquet: it is damaged or cut short");
    bytes[new String(bytes, ISO_8859_1).indexOf("M3")]++;
    refusal(Files.write(file, bytes)).hasMessageContaining("CRC");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5, 50})
  void refusesFilesThatWereJoined(int laterRows) throws IOException {
    ObjIntConsumer<Group> fill = (row, at) -> row.append("consumption", at / 10f);
    String column = "required float consumption;";
    Path file = write(column, CompressionCodecName.UNCOMPRESSED, 5, fill);
    byte[] first = Files.readAllBytes(file);
    Files.delete(file);
    byte[] later =
        Files.readAllBytes(write(column, CompressionCodecName.UNCOMPRESSED, laterRows, fill));
    refusal(Files.write(file, ArrayUtils.addAll(first, later)))
        .hasMessageContaining(laterRows > 5 ? "part-0" : "several Parquet files");
  }

  @Test
  void aBinaryNumberBecomesTheDecimalThatWasMeant() {
    Random random = new Random(1);
    for (int count = 0; count < 100_000; count++) {
      BigDecimal few =
          BigDecimal.valueOf(random.nextInt(-999_999, 999_999), random.nextInt(-8, 12));
      BigDecimal many =
          BigDecimal.valueOf(random.nextLong() % 1_000_000_000_000_000L, random.nextInt(22));
      assertThat(Decimals.spell(Decimals.ofFloat(few.floatValue())))
          .isEqualTo(few.stripTrailingZeros().toPlainString());
      assertThat(Decimals.spell(Decimals.ofDouble(many.doubleValue())))
          .isEqualTo(many.stripTrailingZeros().toPlainString());
    }
    assertThat(
            List.of(
                Decimals.ofDouble(Double.NaN), Decimals.ofDouble(1e15), Decimals.ofFloat(1e30f)))
        .containsOnly(Amounts.INVALID);
  }
}
