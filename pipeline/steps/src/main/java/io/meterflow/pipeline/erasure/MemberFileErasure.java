package io.meterflow.pipeline.erasure;

import static java.util.Objects.requireNonNull;

import io.meterflow.meters.Membership;
import io.meterflow.meters.User;
import io.meterflow.meters.Users;
import io.meterflow.meters.Zones;
import io.meterflow.pipeline.Root;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.DraftFile;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Takes a subject out of the member files, and leaves all else as it was typed. A serial can look
 * like a group's key or a multiplier, so an edit counts only if the file then reads as it should.
 */
final class MemberFileErasure {
  /** Reads one kind of file. */
  @FunctionalInterface
  private interface Reading {
    Object of(String path) throws IOException;
  }

  private final Root root;
  private final Subject subject;
  private final Settings settings;
  private final Configuration conf;
  private final Console quiet =
      new Console(
          new PrintWriter(Writer.nullWriter()), new PrintWriter(Writer.nullWriter()), false);

  MemberFileErasure(Root root, Subject subject, Settings settings, Configuration conf) {
    this.root = root;
    this.subject = subject;
    this.settings = settings;
    this.conf = conf;
  }

  /** The new text of each file that changes. One whose text is empty is to be deleted. */
  Map<Path, String> edits() throws IOException {
    Map<Path, String> edits = new TreeMap<>();
    Map<String, String> placeholders = subject.placeholders();
    edit(
        Root.GROUPS,
        placeholders,
        path -> groups(path, placeholders),
        path -> groups(path, Map.of()),
        edits);
    edit(
        Root.USERS,
        dropping(Stream.concat(placeholders.keySet().stream(), Stream.of(subject.user()))),
        path -> users(path, true),
        path -> users(path, false),
        edits);
    Stream<String> serials =
        subject.points().stream()
            .flatMap(point -> point.times().keySet().stream().filter(point::takesAllOf));
    edit(
        Root.METERS,
        dropping(serials),
        path -> meters(path, placeholders.keySet()),
        path -> meters(path, Set.of()),
        edits);
    edit(Root.PERIODS, dropping(placeholders.keySet().stream()), path -> true, path -> true, edits);
    return edits;
  }

  private static Map<String, String> dropping(Stream<String> words) {
    return words
        .filter(word -> !word.isEmpty())
        .distinct()
        .collect(Collectors.toMap(word -> word, word -> ""));
  }

  private Object groups(String path, Map<String, String> renamed) throws IOException {
    Membership all = MemberFiles.groups(path, settings, conf, quiet);
    return all.serials().stream()
        .collect(
            Collectors.toMap(
                serial -> renamed.getOrDefault(serial, serial),
                serial -> IntStream.of(all.groupsOf(serial)).mapToObj(all.groups()::get).toList()));
  }

  private Object users(String path, boolean erased) throws IOException {
    Users all = MemberFiles.users(Optional.of(path), settings, conf, quiet);
    return all.serials().stream()
        .filter(serial -> !erased || !subject.placeholders().containsKey(serial))
        .flatMap(
            serial ->
                all.timeline(serial).stretches().stream()
                    .filter(
                        stay ->
                            !stay.value().equals(User.NONE)
                                && !(erased && subject.is(stay.value())))
                    .map(stay -> List.of(serial, stay)))
        .collect(Collectors.toSet());
  }

  private Object meters(String path, Set<String> gone) throws IOException {
    return MemberFiles.meters(path, settings.find("meterflow.zone", Zones::parse), settings, conf)
        .rows()
        .stream()
        .filter(row -> !gone.contains(row.point()))
        .toList();
  }

  /** The changes give each word its replacement, or nothing to drop its line. */
  private void edit(
      String name,
      Map<String, String> changes,
      Reading wanted,
      Reading found,
      Map<Path, String> edits)
      throws IOException {
    Path file = root.members(name);
    if (changes.isEmpty() || !root.fs().exists(file)) {
      return;
    }
    String text;
    try (InputStream in = root.fs().open(file)) {
      text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
    Pattern field =
        Pattern.compile(
            "(?<=^|[;,\t|\uFEFF])([ =]*\"?)("
                + changes.keySet().stream().map(Pattern::quote).collect(Collectors.joining("|"))
                + ")(?=\"? *(?:[;,\t|]|$))");
    List<String> lines = text.lines().toList();
    SortedSet<Integer> columns = new TreeSet<>();
    // A plain search passes over most lines much quicker than the pattern.
    Set<String> suspects =
        lines.stream()
            .filter(line -> changes.keySet().stream().anyMatch(line::contains))
            .collect(Collectors.toSet());
    suspects.forEach(
        line -> field.matcher(line).results().forEach(match -> columns.add(columnOf(line, match))));
    Object expected = wanted.of(file.toString());
    if (columns.isEmpty() && expected.equals(found.of(file.toString()))) {
      return;
    }
    List<Set<Integer>> choices = new ArrayList<>(List.of(columns));
    columns.forEach(column -> choices.add(Set.of(column)));
    choices.add(Set.of());
    for (Set<Integer> chosen : choices) {
      String edited =
          lines.stream()
              .flatMap(
                  line ->
                      suspects.contains(line)
                          ? edited(line, field, chosen, changes).stream()
                          : Stream.of(line))
              .map(line -> line + "\n")
              .collect(Collectors.joining());
      if (readsAs(edited, file, expected, found)) {
        // A file with no rows would be refused, so it goes.
        boolean empty = expected instanceof Collection<?> rows && rows.isEmpty();
        edits.putAll(chosen.isEmpty() ? Map.of() : Map.of(file, empty ? "" : edited));
        return;
      }
    }
    throw new BadInputException(
        "Cannot tell which lines of "
            + file
            + " to change. Stage it without them, and run this again. Nothing was erased.");
  }

  private static int columnOf(String line, MatchResult match) {
    return (int)
        line.chars().limit(match.start()).filter(letter -> ";,\t|".indexOf(letter) >= 0).count();
  }

  private static Optional<String> edited(
      String line, Pattern field, Set<Integer> columns, Map<String, String> changes) {
    return field
        .matcher(line)
        .results()
        .filter(match -> columns.contains(columnOf(line, match)))
        .findFirst()
        .map(
            match ->
                Optional.of(requireNonNull(changes.get(match.group(2))))
                    .filter(other -> !other.isEmpty())
                    .map(
                        other ->
                            line.substring(0, match.start(2))
                                + other
                                + line.substring(match.end(2))))
        .orElse(Optional.of(line));
  }

  private boolean readsAs(String text, Path file, Object expected, Reading found)
      throws IOException {
    if (expected instanceof Collection<?> rows && rows.isEmpty()) {
      return true;
    }
    try (DraftFile trial = new DraftFile(root.fs(), file)) {
      try (OutputStream out = trial.create()) {
        out.write(text.getBytes(StandardCharsets.UTF_8));
      }
      return expected.equals(found.of(trial.path().toString()));
    } catch (BadInputException unreadable) {
      return false;
    }
  }
}
