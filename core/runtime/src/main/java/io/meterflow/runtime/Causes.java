package io.meterflow.runtime;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** Failures in words for users. The log has the stack traces. */
public final class Causes {
  public static final String NO_ROOM_FOR_TASK = "No space left on a task's local disk";

  private static final String CAUSED_BY = "Caused by: ";

  /** Java's wrapper when a write and then the close throw one exception, as on HDFS. */
  private static final String THROWN_TWICE =
      "java.lang.IllegalArgumentException: Self-suppression not permitted";

  /** The names that add nothing to the message after them. */
  private static final Pattern WRAPPERS =
      Pattern.compile(
          "^Error:"
              + " |\\b(?:[a-z]+\\.)+(?:\\w*(?:IO|Execution|QuotaExceeded|AccessControl|AccessDenied)Exception|Exception|FSError|RemoteException\\(\\S+\\)):"
              + " |^FSError: ");

  private static final Pattern NO_LOCAL_ROOM =
      Pattern.compile(
          "\\S+DiskErrorException: (Could not find any valid local|No space available).*");

  private Causes() {}

  /** A failure's message, less the stack trace that a server may have put in it. */
  public static String of(Throwable failure) {
    for (Throwable suppressed : failure.getSuppressed()) {
      if (suppressed instanceof RunAborted) {
        return of(suppressed);
      }
    }
    if (failure.toString().equals(THROWN_TWICE) && failure.getCause() != null) {
      return of(failure.getCause());
    }
    String text =
        failure instanceof IOException && failure.getMessage() != null
            ? failure.getMessage()
            : failure.toString();
    return plain(text.split("\n\tat ", 2)[0]);
  }

  /** The first line of a stack trace, and its deepest cause if that says more. */
  public static String inTrace(String trace) {
    List<String> lines = trace.strip().lines().toList();
    String first = plain(lines.isEmpty() ? "" : lines.get(0));
    return lines.stream()
        .filter(line -> line.startsWith(CAUSED_BY))
        .reduce((outer, inner) -> inner)
        .map(line -> plain(line.substring(CAUSED_BY.length())))
        .filter(deepest -> !first.contains(deepest))
        .map(deepest -> first.endsWith(THROWN_TWICE) ? deepest : first + ": " + deepest)
        .orElse(first);
  }

  private static String plain(String text) {
    String unwrapped = WRAPPERS.matcher(text).replaceAll("");
    return NO_LOCAL_ROOM.matcher(unwrapped).replaceAll(NO_ROOM_FOR_TASK).strip();
  }
}
