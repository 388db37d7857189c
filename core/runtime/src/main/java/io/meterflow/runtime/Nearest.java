package io.meterflow.runtime;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Which of some names, that may have dots in them, a user may have meant. */
public final class Nearest {
  private static final int LONGEST_COMPARED = 200;

  private Nearest() {}

  public static Optional<String> among(String typed, Collection<String> known) {
    return known.stream().min(Comparator.comparingInt(name -> distance(typed, name)));
  }

  /** A question to add to a sentence, or nothing if no name is known. */
  public static String suggest(String typed, Collection<String> known) {
    return among(typed, known).map(name -> " Did you mean '" + name + "'?").orElse("");
  }

  /** The edits that turn one into the other, in any letter case. Leading parts may be left out. */
  public static int distance(String typed, String known) {
    String word =
        typed.substring(0, Math.min(typed.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
    String name = known.toLowerCase(Locale.ROOT);
    if (name.endsWith("." + word)) {
      return 0;
    }
    LevenshteinDistance edits = LevenshteinDistance.getDefaultInstance();
    String ending = word.contains(".") ? name : name.substring(name.lastIndexOf('.') + 1);
    return Math.min(edits.apply(word, name), edits.apply(word, ending));
  }
}
