package io.meterflow.plugoutliers.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.plugoutliers.median.Loads;
import java.math.BigDecimal;
import java.util.stream.Stream;

/** Parses lines from their bytes, one at a time, and holds the fields of the last one. */
public final class LineParser {

  private static final int TIME = PlugField.TIME.ordinal();
  private static final int PLUG = PlugField.PLUG.ordinal();
  private static final int HOUSEHOLD = PlugField.HOUSEHOLD.ordinal();
  private static final int HOUSE = PlugField.HOUSE.ordinal();
  private static final int LOAD = PlugField.LOAD.ordinal();
  private static final int PROPERTY = PlugField.PROPERTY.ordinal();

  /** No number of this many digits overflows 64 unsigned bits. */
  private static final int SAFE_DIGITS = 19;

  private static final int LONGEST_SCIENTIFIC = 40;
  private static final int FAULT = -1;

  private final PlugLayout layout;
  private final byte separator;
  private final int[] fieldOfColumn;
  private final long[] values = new long[PlugField.values().length];

  /** The load's part after the decimal mark, in the units of {@link Loads}. */
  private long fraction;

  private int end;
  private Verdict fault = Verdict.BLANK;
  private PlugField faultyField = PlugField.OTHER;

  LineParser(PlugLayout layout) {
    this.layout = layout;
    separator = (byte) layout.separator;
    fieldOfColumn = layout.columns.stream().mapToInt(PlugField::ordinal).toArray();
    values[PROPERTY] = 1;
  }

  static boolean endsLine(byte character) {
    return character == '\n' || character == '\r';
  }

  private static boolean isDigit(byte character) {
    return (char) (character - '0') < 10;
  }

  /** Parses the line that starts at an offset. A line end and eight spare bytes must follow it. */
  Verdict parse(byte[] text, int from) {
    int[] fields = fieldOfColumn;
    int last = fields.length - 1;
    int at = from - 1;
    fraction = 0;
    for (int column = 0; column <= last; column++) {
      int start = ++at;
      boolean bare = isDigit(text[at]);
      if (!bare) {
        at = skipOpening(text, at);
      }
      int digits = at;
      long word = EightDigits.at(text, at);
      int count = EightDigits.count(word);
      long value = EightDigits.value(word, count);
      at += count;
      byte next = text[at];
      while (isDigit(next)) {
        value = value * 10 + (next - '0');
        next = text[++at];
      }
      values[fields[column]] = value;
      if (next != (column == last ? '\n' : separator) || !bare || at - digits > SAFE_DIGITS) {
        at = finishField(text, column, start, digits, at);
        if (at == FAULT) {
          return skipLine(text, from);
        }
      }
    }
    end = at;
    long narrow = values[PLUG] | values[HOUSEHOLD] | values[HOUSE] | values[LOAD];
    if (((narrow >>> Integer.SIZE) | (values[PROPERTY] >>> 1)) != 0) {
      return outOfRange();
    }
    return values[PROPERTY] == 1 ? Verdict.LOAD : Verdict.WORK;
  }

  /** Passes what may stand before the digits. A byte order mark is left where files were joined. */
  private int skipOpening(byte[] text, int from) {
    boolean marked =
        text[from] == (byte) 0xEF && text[from + 1] == (byte) 0xBB && text[from + 2] == (byte) 0xBF;
    int at = skipPadding(text, marked ? from + 3 : from);
    at = text[at] == '"' ? skipPadding(text, at + 1) : at;
    return text[at] == '+' ? at + 1 : at;
  }

  private int skipPadding(byte[] text, int from) {
    int at = from;
    while ((text[at] == ' ' || text[at] == '\t') && text[at] != separator) {
      at++;
    }
    return at;
  }

  /** Reads on after a field's leading digits. Returns the offset of what ends it, or a fault. */
  private int finishField(byte[] text, int column, int start, int digits, int digitsEnd) {
    PlugField field = layout.columns.get(column);
    boolean quoted = false;
    for (int at = start; at < digits; at++) {
      quoted |= text[at] == '"';
    }
    int at =
        field == PlugField.OTHER
            ? skipText(text, start)
            : finishNumber(text, field, digits, digitsEnd, quoted);
    if (at == FAULT) {
      return FAULT;
    }
    if (text[at] != separator && !endsLine(text[at])) {
      return fail(Verdict.NOT_A_NUMBER, field);
    }
    if (column < fieldOfColumn.length - 1) {
      return text[at] == separator ? at : fail(Verdict.TOO_FEW_FIELDS, field);
    }
    at = skipEmptyFields(text, at);
    return endsLine(text[at]) ? at : fail(Verdict.TOO_MANY_FIELDS, field);
  }

  private int skipText(byte[] text, int from) {
    int at = from;
    for (boolean quoted = false; !endsLine(text[at]) && (quoted || text[at] != separator); at++) {
      quoted ^= text[at] == '"';
    }
    return at;
  }

  private int skipEmptyFields(byte[] text, int from) {
    int at = from;
    while (text[at] == separator || text[at] == ' ' || text[at] == '\t' || text[at] == '"') {
      at++;
    }
    return at;
  }

  private int finishNumber(
      byte[] text, PlugField field, int digits, int digitsEnd, boolean quoted) {
    if (digitsEnd == digits) {
      values[field.ordinal()] = 0;
    } else if (digitsEnd - digits > SAFE_DIGITS && overflows(text, digits, digitsEnd)) {
      return fail(Verdict.OUT_OF_RANGE, field);
    }
    boolean decimal = field == PlugField.LOAD && layout.decimalLoads;
    int at = digitsEnd;
    if (text[at] == layout.decimalMark
        && (quoted || text[at] != separator)
        && isDigit(text[at + 1])) {
      long part = 0;
      long unit = Loads.PER_WATT;
      boolean zero = true;
      while (isDigit(text[++at])) {
        // The digit after the last place rounds it.
        part += unit > 1 ? (text[at] - '0') * (unit / 10) : text[at] >= '5' ? unit : 0;
        unit /= 10;
        zero &= text[at] == '0';
      }
      if (decimal) {
        fraction = part;
      } else if (!zero || at - digitsEnd == ".000".length()) {
        return fail(Verdict.NOT_WHOLE, field);
      }
    }
    if (at == digits) {
      boolean negative = text[at] == '-' && isDigit(text[at + 1]);
      return fail(negative ? Verdict.OUT_OF_RANGE : Verdict.NOT_A_NUMBER, field);
    }
    if (decimal && (text[at] == 'E' || text[at] == 'e')) {
      at = readScientific(text, digits, at);
      if (at == FAULT) {
        return FAULT;
      }
    }
    at = skipPadding(text, at);
    if (quoted) {
      return text[at] == '"' ? skipPadding(text, at + 1) : fail(Verdict.NOT_A_NUMBER, field);
    }
    return at;
  }

  private static boolean overflows(byte[] text, int from, int to) {
    try {
      Long.parseUnsignedLong(new String(text, from, to - from, UTF_8));
      return false;
    } catch (NumberFormatException tooLarge) {
      return true;
    }
  }

  /** Reads a load such as 5.0E-4, which is how Java and Python print a small float. */
  private int readScientific(byte[] text, int from, int letter) {
    int exponent = text[letter + 1] == '-' || text[letter + 1] == '+' ? letter + 2 : letter + 1;
    int at = exponent;
    while (isDigit(text[at])) {
      at++;
    }
    if (at == exponent || at - exponent > 3 || at - from > LONGEST_SCIENTIFIC) {
      return fail(Verdict.NOT_A_NUMBER, PlugField.LOAD);
    }
    BigDecimal watts = new BigDecimal(new String(text, from, at - from, UTF_8).replace(',', '.'));
    if (watts.toBigInteger().bitLength() > Integer.SIZE) {
      return fail(Verdict.OUT_OF_RANGE, PlugField.LOAD);
    }
    values[LOAD] = watts.longValue();
    fraction = Loads.of(watts) - values[LOAD] * Loads.PER_WATT;
    return at;
  }

  private int fail(Verdict verdict, PlugField field) {
    fault = verdict;
    faultyField = field;
    return FAULT;
  }

  /** Rejects the last line for a time that does not go with the rest of the input. */
  Verdict rejectTime() {
    fault = Verdict.UNSET_CLOCK;
    return fault;
  }

  private Verdict outOfRange() {
    faultyField =
        Stream.of(PlugField.PLUG, PlugField.HOUSEHOLD, PlugField.HOUSE, PlugField.LOAD)
            .filter(field -> values[field.ordinal()] >>> Integer.SIZE != 0)
            .findFirst()
            .orElse(PlugField.PROPERTY);
    fault = Verdict.OUT_OF_RANGE;
    return fault;
  }

  private Verdict skipLine(byte[] text, int from) {
    end = skipEmptyFields(text, from);
    if (endsLine(text[end])) {
      return Verdict.BLANK;
    }
    while (!endsLine(text[end])) {
      end++;
    }
    String line = new String(text, from, end - from, UTF_8).replace("\uFEFF", "").strip();
    return line.isEmpty() || layout.heading.contains(line) ? Verdict.BLANK : fault;
  }

  /** The offset of the line's end. */
  int end() {
    return end;
  }

  /** Why the line was rejected. */
  String reason() {
    return fault.reason(faultyField);
  }

  /** In seconds, and unsigned. */
  public long time() {
    return layout.timeUnitsPerSecond == 1
        ? values[TIME]
        : Long.divideUnsigned(values[TIME], layout.timeUnitsPerSecond);
  }

  public long house() {
    return values[HOUSE];
  }

  /** The household and the plug, which together name a plug within its house. */
  public long plug() {
    return (values[HOUSEHOLD] << Integer.SIZE) | values[PLUG];
  }

  /** In the units of {@link Loads}. */
  public long load() {
    return values[LOAD] * Loads.PER_WATT + fraction;
  }
}
