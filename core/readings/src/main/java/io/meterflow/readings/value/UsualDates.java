package io.meterflow.readings.value;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Reads a date of three parts: 2024-01-31, 31.01.2024, 1/31/24, 31-Jan-2024 or Wed, January 31,
 * 2024.
 */
final class UsualDates {
  static final int UNREADABLE = Integer.MIN_VALUE;

  /** Which of day and month comes first, where both are numbers before the year. */
  enum Order {
    DAY_FIRST,
    MONTH_FIRST,
    /** Only dates that can be read in one way are taken. */
    UNKNOWN
  }

  private static final int FIRST_SHORT_YEAR = 70;
  private static final Map<String, Integer> MONTHS = names(Month.values());
  private static final Map<String, Integer> WEEKDAYS = names(DayOfWeek.values());

  private final Order order;
  private final int[] values = new int[3];

  /** The digits of each part; 0 for the name of a month. */
  private final int[] digits = new int[3];

  UsualDates(Order order) {
    this.order = order;
  }

  private static Map<String, Integer> names(Enum<?>[] constants) {
    Map<String, Integer> names = new HashMap<>();
    for (Enum<?> constant : constants) {
      String name = constant.name().toLowerCase(Locale.ROOT);
      for (int length = 3; length <= name.length(); length++) {
        names.put(name.substring(0, length), constant.ordinal() + 1);
      }
    }
    return names;
  }

  /** The day, counted from 1970-01-01. */
  int parse(StampText stamp) {
    skipWeekday(stamp);
    char joint = 0;
    for (int part = 0; part < 3; part++) {
      if (part > 0) {
        joint = skipJoint(stamp);
      }
      long value = stamp.number();
      digits[part] = stamp.digits;
      values[part] = stamp.digits == 0 ? MONTHS.getOrDefault(stamp.word(), -1) : (int) value;
      if (values[part] < 0 || stamp.digits > 4 || stamp.digits == 3) {
        return UNREADABLE;
      }
    }
    if (digits[0] == 4) {
      return digits[2] == 0 ? UNREADABLE : epochDay(values[0], values[1], values[2]);
    }
    return digits[2] < 2 ? UNREADABLE : withYearLast(joint);
  }

  private int withYearLast(char joint) {
    int year =
        digits[2] == 4 ? values[2] : values[2] + (values[2] < FIRST_SHORT_YEAR ? 2000 : 1900);
    int dayFirst = digits[0] == 0 ? UNREADABLE : epochDay(year, values[1], values[0]);
    int monthFirst = digits[1] == 0 ? UNREADABLE : epochDay(year, values[0], values[1]);
    if (digits[0] == 0 || digits[1] == 0) {
      return Math.max(dayFirst, monthFirst);
    }
    return switch (order) {
      case DAY_FIRST -> dayFirst;
      case MONTH_FIRST -> monthFirst;
      case UNKNOWN -> {
        boolean yearMayBeFirst = digits[2] == 2 && joint == '-';
        boolean twoWays = dayFirst != monthFirst && Math.min(dayFirst, monthFirst) != UNREADABLE;
        yield yearMayBeFirst || twoWays ? UNREADABLE : Math.max(dayFirst, monthFirst);
      }
    };
  }

  private static void skipWeekday(StampText stamp) {
    int start = stamp.at;
    if (Character.isLetter(stamp.peek()) && WEEKDAYS.containsKey(stamp.word())) {
      skipJoint(stamp);
    } else {
      stamp.at = start;
    }
  }

  private static char skipJoint(StampText stamp) {
    char joint = stamp.peek();
    if (joint == '-' || joint == '/' || joint == '.' || joint == ',') {
      stamp.at++;
    }
    stamp.skipSpaces();
    return joint;
  }

  static int epochDay(int year, int month, int day) {
    boolean exists =
        month >= 1 && month <= 12 && day >= 1 && day <= Month.of(month).length(Year.isLeap(year));
    return exists ? (int) LocalDate.of(year, month, day).toEpochDay() : UNREADABLE;
  }
}
