package io.meterflow.readings.layout;

import io.meterflow.readings.value.StampParser;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A start and an end in one text, such as "2024-05-14 00:00 to 01:00". */
record Spans(String start, String end) {
  private static final int LONGEST = 100;
  private static final Pattern JOINT =
      Pattern.compile(
          "\\s*(\\s(to|until|bis|tot|t/m|au|\u00E0|a|al|hasta|till?)\\s|[-\u2013\u2014~/])\\s*");
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?i)\\d{1,2}((:\\d\\d){1,2}([.,]\\d+)?|h\\d\\d|\\.\\d\\d(\\.\\d\\d)?(?= ?[ap])|(?="
              + " ?[ap]\\.?m))( ?([ap]\\.?m\\.?|uhr|z|\\+\\d\\d:?\\d\\d))?");
  private static final Pattern HOUR = Pattern.compile("\\d{1,2}(\\.\\d\\d)?");

  static boolean isClock(String text) {
    return CLOCK.matcher(text).matches();
  }

  static Optional<Spans> of(String text) {
    for (Matcher joint = JOINT.matcher(text); text.length() < LONGEST && joint.find(); ) {
      Spans split = new Spans(text.substring(0, joint.start()), text.substring(joint.end()));
      StampParser.Kind start = StampParser.guess(split.start);
      if (start != StampParser.Kind.UNREADABLE
          && (split.endsInClock()
              ? start == StampParser.Kind.WALL_TIME
              : StampParser.guess(split.end) == start)) {
        return Optional.of(split);
      }
    }
    return Optional.empty();
  }

  /** Whether the end has only a time of day. */
  boolean endsInClock() {
    return isClock(end) || HOUR.matcher(end).matches();
  }
}
