package io.meterflow.pipeline.erasure;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Finds some words in text, where they stand on their own. */
final class Mentions {
  private final List<String> words;
  private final Pattern pattern;

  Mentions(Collection<String> words) {
    this.words = List.copyOf(words);
    String any =
        words.stream()
            .sorted(Comparator.comparing(String::length).reversed())
            .map(Pattern::quote)
            .collect(Collectors.joining("|"));
    pattern =
        Pattern.compile(
            words.isEmpty() ? "(?!)" : "(?<![\\p{L}\\p{N}])(?:" + any + ")(?![\\p{L}\\p{N}])");
  }

  boolean areIn(String text) {
    // A plain search passes over most text much quicker than the pattern.
    return words.stream().anyMatch(text::contains) && pattern.matcher(text).find();
  }

  String blotOut(String text) {
    return pattern.matcher(text).replaceAll("[erased]");
  }

  /** Whether a file has one in its name or its text. Any file that is not plain text may. */
  boolean mayBeIn(FileSystem fs, Path file) throws IOException {
    return anyLine(fs, file, line -> line.indexOf(0) >= 0 || areIn(line));
  }

  boolean areInText(FileSystem fs, Path file) throws IOException {
    return anyLine(fs, file, this::areIn);
  }

  private boolean anyLine(FileSystem fs, Path file, Predicate<String> test) throws IOException {
    try (BufferedReader text =
        new BufferedReader(new InputStreamReader(fs.open(file), StandardCharsets.UTF_8))) {
      return areIn(file.getName()) || text.lines().anyMatch(test);
    }
  }
}
