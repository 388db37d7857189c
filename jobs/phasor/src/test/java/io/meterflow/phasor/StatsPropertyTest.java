package io.meterflow.phasor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** The job beside the plain reading of docs/phasor.md, on one sorted list for each point. */
class StatsPropertyTest {
  private static final long GAP = 100;

  @Property(tries = 5, seed = "11", shrinking = ShrinkingMode.OFF)
  void theResultDoesNotDependOnHowSamplesAreStored(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    try (RandomArchives archives = RandomArchives.of(random)) {
      long block = 1000L * List.of(1, 7, 20, 3600).get(random.nextInt(4));
      long from = RandomArchives.someTime(random, 0, 10);
      long to = RandomArchives.someTime(random, 60, 20);
      Path out = archives.folder().resolve("out");
      PhasorRun.phasor(
              "stats",
              archives.folder(),
              "--out",
              out,
              "--metadata",
              archives.folder().resolve("points.csv"),
              "--block",
              block / 1000 + "s",
              "--from",
              Instant.ofEpochMilli(from),
              "--to",
              Instant.ofEpochMilli(to),
              "mapreduce.job.reduces=" + (1 + random.nextInt(3)),
              FileInputFormat.SPLIT_MAXSIZE + "=" + (30_000 + random.nextInt(50_000)))
          .succeeded();
      Iterator<String> rows = PhasorRun.rows(out.resolve("blocks.csv")).iterator();
      List<String> events = new ArrayList<>();
      for (int id : List.of(1, 2, 3)) {
        List<Sample> samples =
            between(
                archives.stored().stream()
                    .filter(sample -> sample.point() == id)
                    .distinct()
                    .sorted(Sample.ORDER)
                    .toList(),
                from,
                to);
        for (long start = from / block * block; start < to; start += block) {
          String[] row = rows.next().split(",", -1);
          assertThat(row).startsWith("" + id, "P" + id, Instant.ofEpochMilli(start).toString());
          checkRow(
              row,
              between(samples, start, start + block),
              id == 2,
              Math.min(to, start + block) - Math.max(from, start));
        }
        events.addAll(events(id, samples, from, to));
      }
      assertThat(rows).isExhausted();
      assertThat(
              PhasorRun.rows(out.resolve("events.csv")).stream().map(StatsPropertyTest::readEvent))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(events);
    }
  }

  private static List<Sample> between(List<Sample> samples, long from, long to) {
    return samples.stream().filter(sample -> sample.time() >= from && sample.time() < to).toList();
  }

  private static List<Sample> good(List<Sample> samples) {
    return samples.stream()
        .filter(sample -> sample.quality() == 29 && Float.isFinite(sample.value()))
        .toList();
  }

  private static double mean(List<Sample> samples, ToDoubleFunction<Sample> of) {
    return samples.stream().mapToDouble(of).average().orElseThrow();
  }

  private static void checkRow(String[] row, List<Sample> samples, boolean angle, long millis) {
    List<Sample> good = good(samples);
    assertThat(row[3] + " " + row[4]).isEqualTo(samples.size() + " " + good.size());
    long frames =
        samples.stream()
            .map(sample -> Math.round((sample.time() - Sample.NOON) * 0.03))
            .distinct()
            .count();
    assertThat(Double.parseDouble(row[9]))
        .isCloseTo(Math.min(1, frames / (millis * 0.03)), within(1e-6));
    if (good.isEmpty()) {
      assertThat(List.of(row).subList(5, 9)).containsOnly("");
      return;
    }
    DoubleSummaryStatistics values = good.stream().mapToDouble(Sample::value).summaryStatistics();
    double sine = mean(good, sample -> Math.sin(Math.toRadians(sample.value())));
    double cosine = mean(good, sample -> Math.cos(Math.toRadians(sample.value())));
    assertThat(Float.parseFloat(row[5])).isEqualTo((float) values.getMin());
    assertThat(Float.parseFloat(row[6])).isEqualTo((float) values.getMax());
    assertThat(Double.parseDouble(row[7]))
        .isCloseTo(
            angle ? Math.toDegrees(Math.atan2(sine, cosine)) : values.getAverage(), within(1e-6));
    assertThat(Double.parseDouble(row[8]))
        .isCloseTo(
            angle
                ? Math.toDegrees(Math.sqrt(-2 * Math.log(Math.min(1, Math.hypot(sine, cosine)))))
                : Math.sqrt(
                    mean(good, sample -> Math.pow(sample.value() - values.getAverage(), 2))),
            within(3e-6));
  }

  private static List<String> events(int id, List<Sample> samples, long from, long to) {
    List<String> events = new ArrayList<>();
    long[] times =
        Stream.of(LongStream.of(from), samples.stream().mapToLong(Sample::time), LongStream.of(to))
            .flatMapToLong(part -> part)
            .toArray();
    for (int i = 1; i < times.length; i++) {
      if (times[i] - times[i - 1] >= GAP) {
        events.add(event(id, "gap", times[i - 1], times[i], 0, Float.NaN));
      }
    }
    for (List<Sample> run : runs(good(samples), Sample::value, 4000)) {
      events.add(event("flat-line", run, run.get(0).value()));
    }
    for (List<Sample> run :
        runs(
            id == 1 ? good(samples) : List.of(),
            sample -> sample.value() < 59.95f ? -1 : sample.value() > 60.05f ? 1 : 0,
            1000)) {
      DoubleSummaryStatistics values = run.stream().mapToDouble(Sample::value).summaryStatistics();
      if (values.getMin() < 59.95f) {
        events.add(event("low-frequency", run, (float) values.getMin()));
      } else if (values.getMax() > 60.05f) {
        events.add(event("high-frequency", run, (float) values.getMax()));
      }
    }
    return events;
  }

  private static List<List<Sample>> runs(
      List<Sample> samples, ToDoubleFunction<Sample> state, long least) {
    List<List<Sample>> runs = new ArrayList<>();
    Sample previous = null;
    for (Sample sample : samples) {
      if (previous == null
          || state.applyAsDouble(previous) != state.applyAsDouble(sample)
          || sample.time() - previous.time() >= GAP) {
        runs.add(new ArrayList<>());
      }
      runs.get(runs.size() - 1).add(sample);
      previous = sample;
    }
    runs.removeIf(run -> run.get(run.size() - 1).time() - run.get(0).time() < least);
    return runs;
  }

  private static String event(String kind, List<Sample> run, float value) {
    return event(
        run.get(0).point(),
        kind,
        run.get(0).time(),
        run.get(run.size() - 1).time(),
        run.size(),
        value);
  }

  private static String event(int id, String kind, long start, long end, int samples, float value) {
    return List.of(id, kind, start, end, samples, value).toString();
  }

  private static String readEvent(String row) {
    String[] cells = row.split(",", -1);
    return event(
        Integer.parseInt(cells[0]),
        cells[2],
        Instant.parse(cells[3]).toEpochMilli(),
        Instant.parse(cells[4]).toEpochMilli(),
        Integer.parseInt(cells[6]),
        cells[7].isEmpty() ? Float.NaN : Float.parseFloat(cells[7]));
  }
}
