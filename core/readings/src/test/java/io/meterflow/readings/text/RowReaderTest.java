package io.meterflow.readings.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowReaderTest {
  private static final Configuration CONF = new Configuration();

  @Property(seed = "4", tries = 60)
  void piecesGiveEveryLineExactlyOnce(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> parts = List.of("a", "é", ";", ";", "\"", " ", "12", "€");
    List<String> lines =
        Stream.generate(
                () ->
                    Stream.generate(() -> parts.get(random.nextInt(parts.size())))
                        .limit(random.nextInt(12))
                        .collect(joining()))
            .limit(random.nextInt(2500))
            .collect(Collectors.toCollection(ArrayList::new));
    lines.add("last");
    Path path = Files.createTempFile("rows", ".csv");
    try {
      Files.writeString(
          path,
          String.join(List.of("\n", "\r\n", "\r").get(random.nextInt(3)), lines)
              + (random.nextBoolean() ? "\n" : ""));
      TextFile file =
          new TextFile(new org.apache.hadoop.fs.Path(path.toUri()), Files.size(path), "", UTF_8);
      List<String> read = new ArrayList<>();
      for (long start = 0, end; start < file.length(); start = end) {
        end = start + 1 + random.nextInt(random.nextBoolean() ? 4 : 12_000);
        try (RowReader rows = new RowReader(file, CONF, ';', start, end)) {
          while (rows.next()) {
            read.add(rows.text());
          }
        }
      }
      assertThat(read).isEqualTo(lines);
    } finally {
      Files.delete(path);
    }
  }

  @Test
  void aFileWithOnlyCarriageReturnsIsSharedAmongItsPieces(@TempDir Path folder) throws IOException {
    Path path = Files.writeString(folder.resolve("old.csv"), "one\rtwo\r200;x\r");
    TextFile file =
        new TextFile(new org.apache.hadoop.fs.Path(path.toUri()), Files.size(path), "", UTF_8);
    try (RowReader rows = new RowReader(file, CONF, ';', 2, 8)) {
      assertThat(rows.next()).isTrue();
      assertThat(rows.text()).isEqualTo("two");
      assertThat(rows.place()).endsWith("line 2");
      assertThat(rows.next()).isFalse();
    }
    assertThat(file.findLine(CONF, "200;", 1, file.length())).isEqualTo(8);
  }

  @Property(seed = "5", tries = 3000)
  void fieldsAreThoseThatACsvLibraryWrote(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> parts = List.of("a", ";", ",", "\"", "a b", "=", "é");
    List<String> fields =
        Stream.generate(
                () ->
                    random
                        .ints(random.nextInt(5), 0, parts.size())
                        .mapToObj(parts::get)
                        .collect(joining()))
            .limit(1 + random.nextInt(20))
            .toList();
    StringWriter line = new StringWriter();
    try (CsvWriter out = CsvWriter.builder().fieldSeparator(';').build(line)) {
      out.writeRecord(fields);
    }
    Row row = new Row();
    row.split(line.toString().toCharArray(), 0, ';');
    assertThat(row.fields()).isEqualTo(fields.stream().map(new Row()::bare).toList());
    assertThat(row.text() + "\r\n").isEqualTo(line.toString());
    assertThat(row.hasUnclosedQuoteUpTo(row.size())).isFalse();
  }

  @Test
  void paddingMayStandAroundQuotesAndAnOpenQuoteEndsWithItsLine() {
    Row row = new Row();
    assertThat(row.split(" \"1,5\" ,=\"007\",5\" pipe,\"open,\rshut\"\n".toCharArray(), 0, ','))
        .isEqualTo(29);
    assertThat(row.fields()).containsExactly("1,5", "007", "5\" pipe", "open,");
    assertThat(row.hasUnclosedQuoteUpTo(2)).isFalse();
    assertThat(row.hasUnclosedQuoteUpTo(3)).isTrue();
  }
}
