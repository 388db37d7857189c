package io.meterflow.readings.formats;

import static io.meterflow.readings.formats.Tables.gzip;
import static io.meterflow.readings.formats.Tables.readings;
import static io.meterflow.readings.formats.Tables.refusal;
import static io.meterflow.readings.formats.Tables.repeated;
import static io.meterflow.readings.formats.Tables.rows;
import static io.meterflow.readings.formats.Tables.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZipTest {
  private static final String CSV =
      "serial,time,consumption\nM1,2024-01-01 10:00,1.5\nM1,2024-01-01 11:00,2\n";

  @TempDir Path folder;

  private Path file(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("a.zip"), bytes);
  }

  /** Changes a field of the first entry in the zip's directory. */
  private static byte[] patched(byte[] zip, int field, int value) {
    int entry = new String(zip, ISO_8859_1).indexOf("PK\1\2");
    ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(entry + field, value);
    return zip;
  }

  @Test
  void hasItsVisibleFilesInNaturalOrder() throws IOException {
    List<Source> tables =
        Tables.in(
            file(
                zip(
                    "x/",
                    "",
                    "x/b10.csv",
                    CSV,
                    "./x/b2",
                    CSV,
                    "x/b9.csv.gz",
                    gzip(CSV),
                    "__MACOSX/x/._b2",
                    "\0\5",
                    "x/.DS_Store",
                    "\0",
                    "_SUCCESS",
                    "",
                    "y#1.zip",
                    zip("c.txt", CSV))));
    assertThat(tables)
        .map(table -> table.name().replace(folder + "/", "") + " " + table.stem())
        .containsExactly(
            "a.zip/./x/b2 b2",
            "a.zip/x/b9.csv.gz b9",
            "a.zip/x/b10.csv b10",
            "a.zip/y#1.zip/c.txt c");
    assertThat(tables)
        .map(Source::anchor)
        .isSorted()
        .doesNotHaveDuplicates()
        .allMatch(at -> at < tables.get(0).length());
    for (Source table : tables) {
      assertThat(rows(table, 0, table.length())).isEqualTo(CSV.lines().toList());
    }
  }

  @Test
  void givesTheReadingsOfItsCsvInAnyMarkedEncoding() throws IOException {
    List<String> plain = readings(Files.writeString(folder.resolve("a.csv"), CSV));
    assertThat(readings(file(zip("a", CSV.getBytes(UTF_16))))).hasSize(2).isEqualTo(plain);
  }

  @Test
  void readsEveryMemberOfAGzipEntry() throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    for (int count = 0; count < 600; count++) {
      members.write(gzip(CSV));
    }
    assertThat(rows(file(zip("a.gz", members.toByteArray())))).hasSize(1800);
  }

  @Test
  void refusesFilesThatItsDirectoryLeavesOut() throws IOException {
    byte[] one = zip("a.csv", CSV);
    byte[] two = zip("b.csv", CSV, "c.csv", CSV);
    refusal(file(ArrayUtils.addAll(one, two))).hasMessageContaining("its directory leaves out");
    refusal(file(ArrayUtils.addAll(one, zip()))).hasMessageContaining("its directory leaves out");

    // Cut short, a zip that stores other zips seems to end with the last one's directory.
    ByteArrayOutputStream outer = new ByteArrayOutputStream();
    ZipOutputStream unfinished = new ZipOutputStream(outer);
    unfinished.setLevel(Deflater.NO_COMPRESSION);
    for (byte[] inner : List.of(one, two)) {
      unfinished.putNextEntry(new ZipEntry(inner.length + ".zip"));
      unfinished.write(inner);
      unfinished.closeEntry();
    }
    refusal(file(outer.toByteArray())).hasMessageContaining("cut short");
  }

  @Test
  void refusesBombs() throws IOException {
    Tables.Body blanks = repeated("", "\n".repeat(100), 1000, "");
    byte[] small = zip("a.csv", blanks);
    refusal(file(patched(small.clone(), 24, 2_000_000_000)))
        .hasMessageContaining("unpacks to more than the limit");
    refusal(file(patched(small.clone(), 24, 1000)))
        .hasMessageContaining("a.zip/a.csv")
        .hasMessageContaining("not the 1,000 bytes");
    refusal(file(zip("1", small, "2", small, "3", small, "4", small, "5", small)))
        .hasMessageContaining("unpacks to more than the limit");
    byte[] gzipped = gzip(blanks);
    refusal(file(zip("1", gzipped, "2", gzipped, "3", gzipped, "4", gzipped)))
        .hasMessageContaining("unpacks to more than the limit");
    refusal(file(zip("in.zip", patched(zip("a.csv", "x"), 24, -2))))
        .hasMessageContaining("unpacks to more");
  }

  @Test
  void refusesDeepNestingAndTooManyEntries() throws IOException {
    byte[] three = zip("b.zip", zip("c.zip", zip("d.csv", CSV)));
    assertThat(rows(file(three))).hasSize(3);
    refusal(file(zip("a.zip", three))).hasMessageContaining("nested deeper than the limit of 3");
    refusal(
            file(
                zip(
                    IntStream.range(0, 100_002)
                        .mapToObj(at -> at % 2 == 0 ? "f" + at : "")
                        .toArray())))
        .hasMessageContaining("limit of 50,000 entries");
  }

  @Test
  void namesWhatItCannotRead() throws IOException {
    byte[] good = zip("b.csv", CSV);
    refusal(file(Arrays.copyOf(good, good.length - 30))).hasMessageContaining("cut short");
    refusal(file(patched(good.clone(), 16, 7))).hasMessageContaining("checksum is wrong");
    refusal(file(patched(good.clone(), 8, (8 << 16) | 1)))
        .hasMessageContaining("a.zip/b.csv: it is encrypted");
    refusal(file(patched(good.clone(), 8, 14 << 16))).hasMessageContaining("method 14");
    refusal(file(zip("b.csv", "é,x".getBytes(ISO_8859_1))))
        .hasMessageContaining("a.zip/b.csv is not UTF-8");
    refusal(file(zip("mimetype", "", "META-INF/manifest.xml", ""))).hasMessageContaining(".ods");
    refusal(file("\320\317\21\340\241\261\32\341".getBytes(ISO_8859_1)))
        .hasMessageContaining("old .xls")
        .hasMessageContaining("encrypted");
    refusal(Files.write(folder.resolve("a.zip.gz"), gzip(good)))
        .hasMessageContaining("Unpack it first");
  }
}
