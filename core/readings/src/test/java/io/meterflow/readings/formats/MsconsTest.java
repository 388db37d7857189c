package io.meterflow.readings.formats;

import static io.meterflow.readings.formats.Tables.gzip;
import static io.meterflow.readings.formats.Tables.refusal;
import static io.meterflow.readings.formats.Tables.values;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MsconsTest {
  private static final String HOUR = "DTM+163:202401010100?+01:303'DTM+164:202401010200?+01:303'";
  private static final String SPELLED = "2024-01-01T00:00:00Z,2024-01-01T01:00:00Z";

  @TempDir Path folder;

  private static String message(String body) {
    return "UNB+UNOC:3+A+B+240102:0000+1'UNH+1+MSCONS:D:04B:UN:2.4c'BGM+7+1+9'UNS+D'NAD+DP'LOC+172+DE1'"
        + body
        + "UNT+2+1'UNZ+1+1'";
  }

  private static String line(String code, String quantities) {
    return "LIN+1'PIA+5+1-1?:" + code + ":SRW'" + quantities;
  }

  private Path file(String text) throws IOException {
    return Files.write(folder.resolve("a.gz"), gzip(text.getBytes(ISO_8859_1)));
  }

  @Test
  void readsProfilesAndRegistersUnderAnyMarks() throws IOException {
    String text =
        message(
            "CTA+IC+:Müller?'s'"
                + line("1.29.0*255", "QTY+220:1.5'" + HOUR + "QTY+20:0'" + HOUR)
                + line("2.8.1", "QTY+67:7:KWH'STS+Z32'DTM+7:202402010000:203'")
                + line("5.29.0", "QTY+201:2'" + HOUR));
    List<String> rows = values(file(text));
    assertThat(rows)
        .containsExactly(
            "DE1,1-1:1.29.0,import," + SPELLED + ",,1.5,kWh,,",
            "DE1,1-1:1.29.0,import," + SPELLED + ",,0,kWh,invalid,",
            "DE1,1-1:2.8.1,export,2024-02-01T00:00:00,,7,,kWh,substituted,",
            "DE1,1-1:5.29.0,import," + SPELLED + ",,2,kvarh,estimated,");
    assertThat(
            values(
                file(
                    "UNA:+,! ~"
                        + text.replace("1.5", "1,5").replace('?', '!').replace("'", "~\r\n"))))
        .isEqualTo(rows);
  }

  @Test
  void countsSlotsWhereValuesHaveNoTimes() throws IOException {
    String body =
        "LOC+172+::87:CH1'DTM+163:202401010100?+01:303'DTM+672:30:806'"
            + line("1.29.0", "QTY+46:x:KWT'QTY+79:4:KWT'");
    assertThat(values(file(message(body))))
        .containsExactly(
            "!segment 12: the quantity 'x' is not a number",
            "CH1,1-1:1.29.0,import,2024-01-01T00:30:00Z,2024-01-01T01:00:00Z,,4,kW,,");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.9.0", "1.29.1", "1.6.0", "16.29.0", "15.29.0", "1.5.0"})
  void leavesOutWhatWouldCountTwice(String other) throws IOException {
    assertThat(
            values(
                file(
                    message(
                        line(other, "QTY+220:1'" + HOUR) + line("1.29.0", "QTY+220:1'" + HOUR)))))
        .map(row -> row.endsWith("invalid,"))
        .containsExactly(true, false);
  }

  @Test
  void namesDamage() throws IOException {
    String text =
        message(
            line("2.29.0", "QTY+220:1'" + HOUR)
                + line(
                    "1.29.0",
                    "QTY+220:1'QTY+999:1'" + HOUR + "QTY+220:1'DTM+163:2024:303'QYT+220:1'")
                + line("99.1.0", "QTY+220:1'" + HOUR)
                + "LOC+237+X'QTY+220:1'");
    refusal(file(text.replace("LOC+172", "LOC+237")))
        .hasMessageContaining(
            "none of its records is a reading. See segment 9: the quantity has no metering point");
    assertThat(Tables.damaged(file(text)))
        .map(row -> row.replaceFirst("!segment \\d+: ", ""))
        .containsExactly(
            "the quantity has no time",
            "the kind of quantity '999' is not known",
            "the time '2024:303' is unreadable",
            "MSCONS has no segment 'QYT'",
            "the code '1-1:99.1.0' with the unit '' does not tell what is measured",
            "the quantity has no metering point (LOC+172)");
    refusal(file(text.replace("UNZ+1+1'", ""))).hasMessageContaining("without a UNZ");
    refusal(file(text.substring(0, text.indexOf("QYT") + 2))).hasMessageContaining("cut short");
    refusal(file(text.replace("MSCONS", "UTILMD"))).hasMessageContaining("'UTILMD'");
    refusal(file(message("FTX+" + "a".repeat(5000)))).hasMessageContaining("4,096 characters");
  }

  @Test
  void refusesACancellationAndNamesBothMessages() throws IOException {
    String text = message(line("1.29.0", "QTY+220:1'" + HOUR));
    refusal(file(text + text.replace("BGM+7+1+9'", "BGM+7+M2+1'RFF+ACW:M1'")))
        .hasMessageContainingAll("'M2' cancels the message 'M1'", "Take both messages out");
  }
}
