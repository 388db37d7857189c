package io.meterflow.results.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.meters.Span;
import io.meterflow.meters.alerts.Alert;
import io.meterflow.meters.alerts.Incidents;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.pass.Rules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What gets the page's room when not everything fits. */
class RoomTest {
  private static final MeterPass NO_FINDINGS = new MeterPass(List.of(), Rules.DEFAULT);

  /** Each item takes ten bytes, with its quotes and its comma. */
  private static Share share(int items) {
    return new Share(Stream.<Share.Item>generate(() -> () -> "1234567").limit(items));
  }

  @Test
  void whatAShortListDoesNotNeedGoesToTheOthers() throws IOException {
    List<Share> shares = List.of(share(1000), share(10), share(1000));

    Share.fill(shares, 1100);

    assertThat(shares).map(share -> share.items().size()).containsExactly(50, 10, 50);
    assertThat(shares).map(Share::isCut).containsExactly(true, false, true);
  }

  @Test
  void oneMetersFindingsDoNotCrowdOutAnothers(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("set-aside.csv"),
        "serial,reason\n" + "A,dip\n".repeat(20_000) + "'-B,spike\n");
    Rejections findings = new Rejections("set-aside.csv", List.of("serial", "reason"));

    findings.read(new org.apache.hadoop.fs.Path(folder.toUri()), new Configuration());

    assertThat(findings.items().limit(2).map(Share.Item::make))
        .containsExactly(List.of("A", "dip"), List.of("-B", "spike"));
    assertThat(findings.counts()).containsEntry("count", 20_001L);
  }

  /** Every hundredth meter leaks, the smaller the more. Only the leak of M4000 is open. */
  private static Shortlist.Candidate meter(int number) {
    Alert leak =
        new Alert(
            Alert.Kind.LEAK,
            OptionalLong.of(0),
            number == 4000 ? OptionalLong.empty() : OptionalLong.of(1),
            OptionalDouble.of(1e6 - number),
            "");
    Incidents found =
        new Incidents(
            List.of(),
            List.of(),
            OptionalLong.of(0),
            1,
            number % 100 == 0 ? List.of(leak) : List.of());
    return Shortlist.Candidate.of("M" + number, NO_FINDINGS, found, Span.ALWAYS, 0, number, 31);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 40})
  void alertsAndLargeConsumersTakeTurnsHoweverManyTasksChoose(int tasks) {
    List<Shortlist<Integer>> own =
        Stream.generate(() -> new Shortlist<Integer>(tasks)).limit(tasks).toList();
    Random random = new Random(1);
    IntStream.range(0, 20_000)
        .forEach(number -> own.get(random.nextInt(tasks)).offer(meter(number), () -> number));
    Shortlist<Integer> all = new Shortlist<>(1);
    own.forEach(
        task -> task.chosen().values().forEach(number -> all.offer(meter(number), () -> number)));

    assertThat(all.chosen().values())
        .hasSize(200)
        .startsWith(4000, 19_999, 0, 19_998, 100, 19_997)
        .endsWith(9900, 19_900);
  }
}
