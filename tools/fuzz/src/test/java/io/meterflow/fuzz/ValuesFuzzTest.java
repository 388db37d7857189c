package io.meterflow.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.meterflow.meters.DayRange;
import io.meterflow.readings.value.Amounts;
import io.meterflow.readings.value.DecimalMark;
import io.meterflow.readings.value.StampParser;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Numbers agree with BigDecimal, and times with java.time. */
@SuppressWarnings("StringConcatToTextBlock") // Line ends are part of the data.
class ValuesFuzzTest {
  private static final Pattern PLAIN =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");
  private static final Pattern SPARE_ZEROS = Pattern.compile("(?<!\\d)0\\d\\d");
  private static final List<DateTimeFormatter> DAY_FIRST =
      Stream.of(
              "uuuu-MM-dd['T'HH:mm[:ss[.SSS]][XXX]]",
              "uuuuMMdd['T'HHmm[ss][XX]]",
              "d.M.uuuu[ H:mm[:ss]]",
              "d/M/uuuu h:mm[:ss] a",
              "d-MMM-uuuu[ HH:mm]",
              "MMMM d, uuuu[ h:mm a]")
          .map(pattern -> DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH))
          .map(format -> format.withResolverStyle(java.time.format.ResolverStyle.STRICT))
          .toList();

  static Stream<byte[]> seeds() {
    return Inputs.of(
        "1234.5\n-1.234,5\n1 234 567,25\n2e+05\n.5\n999999999999999.99\n0.00000000000000000000123",
        "2024-01-31T14:30:15.250+01:00\n2024-01-31T14:30Z\n2024-01-31\n2024-01-31 24:00",
        "31.01.2024 14:30\n1/12/2024 12:30:01 AM\n29-Feb-2024 00:00\nJanuary 31, 2024 2:30 PM",
        "20240131T143000-0330\n"
            + "20240131143000\n"
            + "1706711400\n"
            + "1706711400250\n"
            + "Wed, 31 Jan 24 14h30 UTC");
  }

  @MethodSource("seeds")
  @FuzzTest
  void agreeWithTheLibrary(byte[] input) {
    StampParser reused = StampParser.of(StampParser.DAY_FIRST);
    for (String text : new String(input, UTF_8).lines().toList()) {
      checkAmount(text, DecimalMark.POINT, text.replace(",", ""));
      checkAmount(text, DecimalMark.COMMA, text.replace(".", "").replace(',', '.'));
      String read = stamp(reused, text);
      assertThat(read).as(text).isEqualTo(stamp(StampParser.of(StampParser.DAY_FIRST), text));
      DAY_FIRST.forEach(format -> checkStamp(text, format, read));
      stamp(StampParser.of("epoch-millis"), text);
    }
  }

  private static void checkAmount(String text, DecimalMark mark, String ungrouped) {
    long amount = Amounts.parse(text, mark);
    if (amount == Amounts.ABSENT) {
      assertThat(text).isEmpty();
    } else if (amount != Amounts.INVALID) {
      double exact =
          new BigDecimal(ungrouped.replace('\u2212', '-').replaceAll("['\u2019\\p{Z}]", ""))
              .doubleValue();
      assertThat(Amounts.toDouble(amount))
          .as(text)
          .isCloseTo(exact, within(Math.max(1e-21, 2 * Math.ulp(exact))));
    } else if (mark == DecimalMark.POINT && PLAIN.matcher(text).matches()) {
      assertThat(Math.abs(new BigDecimal(text).doubleValue())).as(text).isGreaterThan(1e15 - 1);
    }
  }

  private static String stamp(StampParser parser, String text) {
    StampParser.Kind kind = parser.parse(text);
    return kind == StampParser.Kind.UNREADABLE
        ? ""
        : kind + " " + Instant.ofEpochSecond(parser.seconds()).plusNanos(parser.micros() * 1000L);
  }

  private static void checkStamp(String text, DateTimeFormatter format, String read) {
    java.time.temporal.TemporalAccessor time;
    try {
      time =
          format.parseBest(
              text, java.time.OffsetDateTime::from, LocalDateTime::from, LocalDate::from);
    } catch (DateTimeParseException otherSpelling) {
      return;
    }
    // The library also takes spare zeros, as in 031.01.2024.
    if (!DayRange.PLAUSIBLE.contains(LocalDate.from(time))
        || (read.isEmpty() && SPARE_ZEROS.matcher(text).find())) {
      return;
    }
    if (time instanceof java.time.OffsetDateTime instant) {
      int offset = instant.getOffset().getTotalSeconds();
      boolean inUse = offset % 900 == 0 && Math.abs(offset) < 15 * 3600;
      assertThat(read).as(text).isEqualTo(inUse ? "INSTANT " + instant.toInstant() : "");
    } else {
      assertThat(read)
          .as(text)
          .isEqualTo(
              time instanceof LocalDateTime wall
                  ? "WALL_TIME " + wall.toInstant(ZoneOffset.UTC)
                  : "DATE " + LocalDate.from(time).atStartOfDay().toInstant(ZoneOffset.UTC));
    }
  }
}
