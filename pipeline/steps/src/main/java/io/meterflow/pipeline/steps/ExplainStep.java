package io.meterflow.pipeline.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.pipeline.RunDays;
import io.meterflow.pipeline.RunFolder;
import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Where every failure leads. It records the cause for the run's days, and words it for the mail and
 * for Oozie.
 */
final class ExplainStep {
  static final String CAUSE = "cause";

  /** Two copies must fit in Oozie's 2,048 bytes. */
  private static final int LONGEST_ESCAPED = 900;

  private ExplainStep() {}

  /** The note in which a step leaves its complaint, since an exit status carries no message. */
  static String refusalOf(String step) {
    return "refusal-of-" + step;
  }

  /** Oozie's message comes URL-encoded, since it was put into XML. */
  static void run(RunFolder folder, Supplier<CurrentRun> run, String step, String encodedMessage)
      throws IOException {
    String cause =
        folder.noted(refusalOf(step)).getOrDefault(CAUSE, URLDecoder.decode(encodedMessage, UTF_8));
    String message = "The step " + step + " failed: " + cause;
    try {
      recordUnfinishedDays(run.get(), step, cause);
    } catch (BadInputException wrongDays) {
      message = "The step " + step + " failed: " + wrongDays.getMessage();
    }
    folder.dropMembers();
    message = shortened(message);
    OozieAction.output(Map.of("message", message, "xml", StringEscapeUtils.escapeXml10(message)));
  }

  static void recordUnfinishedDays(CurrentRun run, String step, String cause) throws IOException {
    Instant started = run.folder().started();
    for (LocalDate day : RunDays.each(run.days())) {
      // Oozie's own rerun keeps the job's id. A run that started later has the last word.
      if (run.records().find(day).filter(record -> !record.started().isBefore(started)).isEmpty()) {
        run.recordFailure(day, step, cause);
      }
    }
  }

  static String shortened(String message) {
    if (message.isEmpty()) {
      return message;
    }
    int length = Math.min(message.length(), LONGEST_ESCAPED);
    while (storedLength(StringUtils.abbreviate(message, length)) > LONGEST_ESCAPED) {
      length--;
    }
    return StringUtils.abbreviate(message, length);
  }

  /** At most what the text takes as XML in a properties file. */
  private static int storedLength(String text) {
    String escaped = StringEscapeUtils.escapeJava(StringEscapeUtils.escapeXml10(text));
    return escaped.length()
        + (int) text.chars().filter(letter -> ":=#!".indexOf(letter) >= 0).count();
  }
}
