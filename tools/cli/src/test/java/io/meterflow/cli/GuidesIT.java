package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each command in a {@code console} block of a guide succeeds, and prints the lines shown. */
class GuidesIT {
  private static final Path CHECKOUT = Path.of(System.getProperty("meterflow.checkout"));
  private static final Path GUIDES = CHECKOUT.resolve("docs/guides");

  /** Each goes on from those before it. */
  private static final List<Path> ON_A_CLUSTER =
      Stream.of(
              "load-history",
              "run-daily",
              "query-with-sql",
              "erase-a-customer",
              "restore",
              "upgrade")
          .map(name -> GUIDES.resolve(name + ".md"))
          .toList();

  private static final Pattern BLOCK = Pattern.compile("(?s)```console\n(.*?)```");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^\\$ ((?:.*\\\\\n)*.*)\n((?:[^$].*\n)*)");

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void standBesideTheExamples() throws IOException {
    try (Stream<Path> examples = Files.walk(CHECKOUT.resolve("examples"))) {
      for (Path example : examples.toList()) {
        Files.copy(example, folder.resolve(CHECKOUT.relativize(example)));
      }
    }
    shell =
        Shell.in(folder, folder.resolve("sandbox"))
            // A reader owns the sandbox, unlike the user of the other tests.
            .with("HADOOP_USER_NAME", System.getProperty("user.name"))
            .with("PATH", CHECKOUT.resolve("bin") + ":" + System.getenv("PATH"));
  }

  static List<Path> onFiles() throws IOException {
    try (Stream<Path> guides = Files.list(GUIDES)) {
      return guides.filter(guide -> !ON_A_CLUSTER.contains(guide)).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("onFiles")
  void aGuideOnFilesCanBeFollowed(Path guide) throws Exception {
    follow(guide);
  }

  @Test
  void theGuidesOnAClusterCanBeFollowedInOrder() throws Exception {
    try {
      for (Path guide : ON_A_CLUSTER) {
        follow(guide);
      }
    } finally {
      shell.meterflow("sandbox down").succeeded();
    }
  }

  private void follow(Path guide) throws Exception {
    List<MatchResult> commands =
        BLOCK
            .matcher(Files.readString(guide))
            .results()
            .flatMap(block -> COMMAND.matcher(block.group(1)).results())
            .toList();
    assertThat(commands).as(guide.toString()).isNotEmpty();
    for (MatchResult command : commands) {
      Shell.Exit exit = shell.run(List.of("bash", "-c", command.group(1)));
      assertThat(linesOf(exit.succeeded() + exit.err()))
          .as("%s: %s", guide.getFileName(), command.group(1))
          .containsAll(linesOf(command.group(2)));
    }
  }

  /** The width of a table's columns depends on rows that a guide leaves out. */
  private static List<String> linesOf(String text) {
    return text.lines()
        .map(line -> line.strip().replaceAll(" +", " "))
        .filter(line -> !line.equals("..."))
        .toList();
  }
}
