package io.meterflow.plugoutliers.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.readings.InputSettings;
import io.meterflow.runtime.settings.Settings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineParserTest {
  private static final String SIX = "1,2,3,4,5,6";
  private static final String DEBS = "1,2,0.5,1,3,4,5";

  private static PlugLayout layout(String head, Settings settings) {
    return PlugLayouts.detect("f", head.lines().toList(), InputSettings.from(settings))
        .orElseThrow();
  }

  /**
   * The time, household, plug, house and watts of a line in a file that starts so, or its fault.
   */
  private static String parse(String head, String line) {
    return parse(layout(head, Settings.DEFAULTS), line);
  }

  private static String parse(PlugLayout layout, String line) {
    LineParser parser = new LineParser(layout);
    byte[] text = (line + "\n" + "9".repeat(Long.BYTES)).getBytes(UTF_8);
    Verdict verdict = parser.parse(text, 0);
    assertThat(parser.end()).isEqualTo(line.getBytes(UTF_8).length);
    return switch (verdict) {
      case LOAD ->
          "%s %s %s %s %s"
              .formatted(
                  Long.toUnsignedString(parser.time()),
                  parser.plug() >>> 32,
                  parser.plug() & 0xFFFFFFFFL,
                  parser.house(),
                  BigDecimal.valueOf(parser.load(), 9).stripTrailingZeros().toPlainString());
      case WORK, BLANK -> verdict.name();
      default -> parser.reason();
    };
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          ' 1 , 2 ,3, 4,5 , 6 '                   # 2 4 3 5 6
          "1","2"," 3 ","4","5","6"               # 2 4 3 5 6
          1,+2,03,4.0,5,6.00,,                    # 2 4 3 5 6
          1,0000000000000000000000002,3,4,5,6     # 2 4 3 5 6
          1,12345678,3,4,5,123456789              # 12345678 4 3 5 123456789
          ,,,,,                                   # BLANK
          1,2,3,4,5                               # too few fields
          1,2,3,4,5,6,7                           # too many fields
          1,2,3,4,5,                              # the load is not a number
          1,2,3,4,5,6 W                           # the load is not a number
          1,2,3,4,5,"1,234"                       # the load is not a number
          1,2,3,4,5,"6                            # the load is not a number
          1,1.37799E+09,3,4,5,6                   # the time is not a whole number
          1,2,3,4,5,1.000                         # the load is not a whole number
          1,2,3.00000000001,4,5,6                 # the plug is not a whole number
          1,18446744073709551616,3,4,5,6          # the time is out of range
          1,2,3,4,4294967296,6                    # the house is out of range
          1,2,-3,4,5,6                            # the plug is out of range
          """)
  void sixColumns(String line, String expected) {
    assertThat(parse(SIX, line)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "19.927, 2 4 3 5 19.927",
    ".5, 2 4 3 5 0.5",
    "19.926999999999996, 2 4 3 5 19.927",
    "0.0000000014999, 2 4 3 5 0.000000001",
    "5.0E-4, 2 4 3 5 0.0005",
    "1e3, 2 4 3 5 1000",
    "1e999, the load is out of range",
    "1e-99999999, the load is not a number",
    "NaN, the load is not a number",
    "-0.5, the load is out of range"
  })
  void debsLoads(String load, String expected) {
    assertThat(parse(DEBS, "1,2," + load + ",1,3,4,5")).isEqualTo(expected);
  }

  @Test
  void onlyPropertyOneIsALoad() {
    assertThat(parse(DEBS, "1,2,9.5,0,3,4,5")).isEqualTo("WORK");
    assertThat(parse(DEBS, "1,2,9.5,2,3,4,5")).isEqualTo("the property is out of range");
  }

  @Test
  void theHeadOfTheFileGivesTheSeparatorAndTheDecimalMark() {
    assertThat(parse("1;2;0,5;1;3;4;5", "1;2;19,927;1;3;4;5")).isEqualTo("2 4 3 5 19.927");
    assertThat(parse("1,2,\"0,5\",1,3,4,5", "1,2,\"19,927\",1,3,4,5")).isEqualTo("2 4 3 5 19.927");
    assertThat(parse("1|2|0.5|1|3|4|5", "1|2|19.927|1|3|4|5")).isEqualTo("2 4 3 5 19.927");
    assertThat(parse(layout(SIX, Settings.DEFAULTS.with("input.decimal", "point")), SIX + ".5"))
        .isEqualTo("2 4 3 5 6.5");
  }

  @Test
  void aHeaderPlacesTheColumnsAndMayBeRepeated() {
    String header = "House ID,household_id,note,plug,Load (W),timestamp";
    String head = header + "\n5,4,,3,6,2";
    assertThat(parse(head, "5,4,\"a, b\",3,6,2")).isEqualTo("2 4 3 5 6");
    assertThat(parse(head, "\uFEFF" + header)).isEqualTo("BLANK");
    assertThat(parse("a,b,c,d,e,f\n" + SIX, SIX)).isEqualTo("2 4 3 5 6");
    assertThat(parse("id,time,value,flag,plug,household,house\n" + DEBS, "1,2,9.5,0,3,4,5"))
        .isEqualTo("WORK");
    assertThatThrownBy(() -> parse("house,b,c,d,e,f\n" + SIX, SIX)).hasMessageContaining("Rename");
  }

  @Test
  void titlesAndUnitsArePassedOverButADamagedFirstLineIsNot() {
    for (String title : List.of("Plug readings", "Exported,2024-01-31 10:00", "-----")) {
      assertThat(parse(title + "\n" + SIX, title)).isEqualTo("BLANK");
    }
    String units = String.join("\n", "id,house,household,plug,time,load", ",,,,s,W", SIX);
    assertThat(parse(units, ",,,,s,W")).isEqualTo("BLANK");
    assertThat(parse(units, SIX)).isEqualTo("5 3 4 2 6");
    assertThat(parse("5,6\n" + SIX, "5,6")).isEqualTo("too few fields");
    assertThat(parse("1,2,3,x\n" + SIX, "1,2,3,x")).isEqualTo("the household is not a number");
  }

  @Test
  void timesInAFinerUnitBecomeSeconds() {
    for (String fraction : List.of("", "999", "999999", "999999999")) {
      String line = "1,1704067200" + fraction + ",3,4,5,6";
      assertThat(parse(line, line)).isEqualTo("1704067200 4 3 5 6");
    }
    String late = "1,1704067200000,3,4,5,6";
    assertThat(
            parse(layout(late, Settings.DEFAULTS.with("input.time.format", "epoch-seconds")), late))
        .startsWith("1704067200000 ");
    assertThat(
            parse(
                layout(SIX, Settings.DEFAULTS.with("input.time.format", "epoch-millis")),
                "1,2000,3,4,5,6"))
        .startsWith("2 ");
  }

  /** A damaged line is read as the library reads it, or is rejected, and spoils no other line. */
  @Property(tries = 5000, seed = "6")
  void noDamageIsMisread(@ForAll long seed) {
    Random random = new Random(seed);
    StringBuilder line = new StringBuilder("17,1377986401,19.927,1,11,0,39");
    String damage = "0123456789999,,..\"\" +-eE\t;x\u00e9";
    for (int edits = random.nextInt(4); edits >= 0; edits--) {
      int at = random.nextInt(line.length());
      line.replace(at, at + random.nextInt(2), "" + damage.charAt(random.nextInt(damage.length())));
    }
    String parsed = parse(DEBS, line.toString());
    if (Character.isDigit(parsed.charAt(0))) {
      String[] fields = line.toString().replace('"', ' ').split(",");
      assertThat(parsed)
          .as(line.toString())
          .isEqualTo(
              IntStream.of(1, 5, 4, 6, 2)
                  .mapToObj(
                      at -> new BigDecimal(fields[at].strip()).setScale(9, RoundingMode.HALF_UP))
                  .map(number -> number.stripTrailingZeros().toPlainString())
                  .collect(joining(" ")));
    }
  }
}
