package io.meterflow.readings.value;

import java.util.Arrays;

/**
 * Times in ISO 8601, in the usual local spellings, as a date alone, or as epoch seconds or
 * milliseconds.
 */
final class UsualStamps extends StampParser {
  private static final int UNREADABLE = Integer.MIN_VALUE;
  private static final int LONGEST_DATE = 40;
  private static final long FIRST_MILLIS_THAT_NO_YEAR_STARTS = 220_000_000_000L;

  private final UsualDates dates;
  private final StampText stamp = new StampText();

  /** The last date and its text. Neighbouring lines mostly share them. */
  private final char[] dateText = new char[LONGEST_DATE];

  private int dateLength;
  private int epochDay;

  UsualStamps(UsualDates.Order order) {
    dates = new UsualDates(order);
  }

  @Override
  public Kind parse(char[] text, int from, int to) {
    micros = 0;
    closesDay = false;
    int dateEnd = from + dateLength;
    if (dateLength > 0
        && dateEnd <= to
        && Arrays.equals(text, from, dateEnd, dateText, 0, dateLength)
        && (dateEnd == to || !Amounts.isDigit(text[dateEnd]))) {
      stamp.reset(text, dateEnd, to);
      return afterDate();
    }
    stamp.reset(text, from, to);
    dateLength = 0;
    long number = stamp.number();
    if (stamp.digits >= 8) {
      return unbroken(number, from);
    }
    stamp.at = from;
    epochDay = dates.parse(stamp);
    if (epochDay == UsualDates.UNREADABLE || stamp.at - from > LONGEST_DATE) {
      return Kind.UNREADABLE;
    }
    if (dates.wasMonth()) {
      seconds = (long) epochDay * SECONDS_PER_DAY;
      return Kind.MONTH;
    }
    dateLength = stamp.at - from;
    System.arraycopy(text, from, dateText, 0, dateLength);
    return afterDate();
  }

  /** A long run of digits: epoch time, or yyyyMMdd with or without HHmm or HHmmss. */
  private Kind unbroken(long number, int from) {
    int digits = stamp.digits;
    if (digits == 8
        || digits == 14
        || (digits == 12 && number < FIRST_MILLIS_THAT_NO_YEAR_STARTS)) {
      stamp.at = from;
      epochDay =
          UsualDates.epochDay(
              stamp.twoDigits() * 100 + stamp.twoDigits(), stamp.twoDigits(), stamp.twoDigits());
      return epochDay == UsualDates.UNREADABLE ? Kind.UNREADABLE : afterDate();
    }
    fraction();
    seconds = digits <= 10 ? number : number / 1000;
    micros = digits <= 10 ? micros : (int) (number % 1000) * 1000 + micros / 1000;
    return stamp.ended() && digits != 11 && digits <= 13 ? Kind.INSTANT : Kind.UNREADABLE;
  }

  private Kind afterDate() {
    seconds = (long) epochDay * SECONDS_PER_DAY;
    if (stamp.ended()) {
      return Kind.DATE;
    }
    char joint = stamp.peek();
    if (joint == 'T' || joint == 't' || joint == ',' || joint == '_' || joint == '.') {
      stamp.at++;
    }
    if (!Amounts.isDigit(stamp.peek())) {
      stamp.skipSpaces();
      stamp.skipFiller();
    }
    int time = timeOfDay();
    if (time == UNREADABLE) {
      return Kind.UNREADABLE;
    }
    seconds += time;
    closesDay = time == SECONDS_PER_DAY;
    if (stamp.ended()) {
      return Kind.WALL_TIME;
    }
    int offset = offset();
    if (offset == UNREADABLE || !stamp.ended()) {
      return Kind.UNREADABLE;
    }
    seconds -= offset;
    return Kind.INSTANT;
  }

  private int timeOfDay() {
    int hour = stamp.twoDigits();
    if (hour < 0) {
      hour = (int) stamp.number();
      if (stamp.digits == 0) {
        return UNREADABLE;
      }
    }
    int minute = stamp.sixtieths();
    int afterMinute = stamp.at;
    int second = stamp.sixtieths();
    char next = stamp.peek();
    // A fraction of an hour or a minute is not read.
    if (stamp.at > afterMinute && (next == '.' || next == ',')) {
      fraction();
      next = stamp.peek();
    }
    if (next != 0 && next != 'Z') {
      hour = inHalfOfDay(hour);
    }
    int time = hour * 3600 + minute * 60 + second;
    return (hour | minute | second) < 0 || time > SECONDS_PER_DAY ? UNREADABLE : time;
  }

  /** The hour of 24 that am or pm make of it, where they follow; -1 if they are wrong. */
  private int inHalfOfDay(int hour) {
    stamp.skipSpaces();
    int half = stamp.peek() | ('a' ^ 'A');
    if (half == 'u' || half == 'h') {
      stamp.skipFiller();
    }
    if (half != 'a' && half != 'p') {
      return hour;
    }
    boolean spelled =
        half == 'a'
            ? stamp.skipWord("am") || stamp.skipWord("a.m.")
            : stamp.skipWord("pm") || stamp.skipWord("p.m.");
    stamp.skipSpaces();
    return spelled && hour >= 1 && hour <= 12 ? hour % 12 + (half == 'p' ? 12 : 0) : -1;
  }

  private void fraction() {
    if (stamp.skip('.') || stamp.skip(',')) {
      for (int weight = 100_000; Amounts.isDigit(stamp.peek()); weight /= 10) {
        micros += weight * (stamp.text[stamp.at++] - '0');
      }
    }
  }

  private int offset() {
    if (stamp.skip('Z') || stamp.skip('z')) {
      return 0;
    }
    if (Character.isLetter(stamp.peek())) {
      Integer named = zoneNames.offset(stamp.word());
      if (named == null || named != 0 || stamp.ended()) {
        return named == null ? UNREADABLE : named;
      }
    }
    int sign = stamp.skip('+') ? 1 : stamp.skip('-') ? -1 : 0;
    long number = stamp.number();
    int digits = stamp.digits;
    long hours = digits == 4 ? number / 100 : number;
    long minutes = digits == 4 ? number % 100 : stamp.sixtieths();
    // Java prints the zone's name after the offset.
    if (stamp.peek() == '[' && stamp.text[stamp.end - 1] == ']') {
      stamp.at = stamp.end;
    }
    boolean exists =
        sign != 0
            && digits > 0
            && digits != 3
            && digits <= 4
            && hours <= 14
            && minutes >= 0
            && minutes < 60
            && minutes % 15 == 0;
    return exists ? sign * (int) (hours * 3600 + minutes * 60) : UNREADABLE;
  }
}
