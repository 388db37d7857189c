package io.meterflow.results.report;

import io.meterflow.meters.DayRange;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.pass.Line;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.validation.Finding;
import io.meterflow.meters.validation.Validated;
import io.meterflow.results.MeterRows;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What the page shows of one supply point: its totals, and each finding among its neighbours. */
public final class MeterSketch {
  private static final int FEWEST_DAYS = 31;
  private static final int NEIGHBOURS = 4;
  private static final int MOST_VALUES = 2000;

  /**
   * A value of a meter.
   *
   * @param given its register as it was delivered; in a finding, else its consumption
   * @param finding empty if there is none
   */
  private record Value(long time, double given, String unit, double counted, String finding) {}

  /** Those values of one channel that are findings or lie beside one. */
  private record Excerpt(String serial, List<Value> values) {}

  private final ZoneId zone;
  private final HoursAndDays totals;
  private final List<Excerpt> lines = new ArrayList<>(1);

  /** It takes the findings of a span from the pass, which is not needed afterwards. */
  public MeterSketch(MeterPass pass, Span span, HoursAndDays totals, ZoneId zone) {
    this.zone = zone;
    this.totals = totals;
    pass.lines().forEach(line -> lines.add(new Excerpt(line.serial(), values(line, span))));
  }

  /** The days to show for those of a report. A single day says little without those before it. */
  public static DayRange days(DayRange ofReport) {
    int last = ofReport.lastBucket(Granularity.DAY);
    return DayRange.of(
        Math.min(ofReport.firstBucket(Granularity.DAY), last + 1 - FEWEST_DAYS), last);
  }

  private static List<Value> values(Line line, Span span) {
    SortedMap<Long, Value> values = new TreeMap<>();
    Series series = line.series();
    for (Validated.Note note : line.values().notes()) {
      if (span.contains(note.time()) && note.finding().isListed() && values.size() < MOST_VALUES) {
        int at = series.indexFrom(note.time());
        for (int near = Math.max(0, at - NEIGHBOURS);
            near < Math.min(series.size(), at + NEIGHBOURS + 1);
            near++) {
          values.put(series.time(near), value(line, near));
        }
        values.putIfAbsent(note.time(), new Value(note.time(), Double.NaN, "", Double.NaN, ""));
      }
    }
    for (Validated.Note note : line.values().notes()) {
      Finding finding = note.finding().isListed() ? note.finding() : Finding.BACKWARDS;
      values.computeIfPresent(
          note.time(),
          (time, plain) ->
              new Value(time, note.value(), plain.unit, plain.counted, finding.label()));
    }
    return List.copyOf(values.values());
  }

  private static Value value(Line line, int at) {
    Series delivered = line.values().delivered();
    return new Value(
        delivered.time(at),
        delivered.register(at),
        // With a multiplier, the dial's own numbers are in no unit of the totals.
        delivered.scale(at).factor() == 1 ? delivered.scale(at).unit() : "",
        line.values().isUnknown(at) ? Double.NaN : line.series().difference(at),
        "");
  }

  /** For {@link ReportMeters#add}. */
  public byte[] pack() throws IOException {
    Packer out = new Packer().text(zone.getId());
    out.list(lines, (line, to) -> to.text(line.serial).list(line.values, MeterSketch::pack));
    for (Granularity granularity : List.of(Granularity.DAY, Granularity.HOUR)) {
      Figures figures = new Figures(Topic.METER, granularity);
      MeterRows.forEach(
          totals.at(granularity),
          row ->
              figures.add(
                  row.number(),
                  row.total().orElse(Double.NaN),
                  row.estimated(),
                  row.missing(),
                  row.export()));
      figures.pack(figures.startOfLatest(figures.size()), figures.size(), out);
    }
    return out.toByteArray();
  }

  private static void pack(Value value, Packer out) {
    out.signed(value.time)
        .real(value.given)
        .text(value.unit)
        .real(value.counted)
        .text(value.finding);
  }

  /** Reads a packed sketch up to its hours, which are {@link Figures}. */
  static Map<String, Object> content(Unpacker in, ZoneId zone) {
    List<Object> lines = in.list(line -> List.of(in.text(), in.list(value -> cells(in, zone))));
    return Map.of("lines", lines, "days", Figures.content(in, zone), "zone", zone.getId());
  }

  private static List<Object> cells(Unpacker in, ZoneId zone) {
    long time = in.signed();
    return List.of(time, PageJson.local(time, zone), in.real(), in.text(), in.real(), in.text());
  }
}
