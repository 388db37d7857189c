package io.meterflow.meters.alerts;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** Finds the times in which a meter ran for hours, faster than it ever usually does. */
record Bursts(Flow flow, AlertRules rules) {
  /** The usual peak is the median of the daily peaks within so many days. */
  private static final int USUAL_DAYS = 28;

  private static final int FEWEST_DAYS = 2;

  List<Alert> find() {
    List<Alert> bursts = new ArrayList<>(0);
    if (rules.burstHours() == 0) {
      return bursts;
    }
    IntArrayList edges = flow.longRuns(rules.burstHours() * Flow.HOUR);
    for (int at = 0; at < edges.size(); at += 2) {
      int end = edges.getInt(at + 1);
      if (end >= flow.first() || end == flow.size() - 1) {
        flow.needs(flow.time(edges.getInt(at)) - Flow.DAY - 2 * Flow.HOUR);
        for (int start = edges.getInt(at); start < end; ) {
          start = tryFrom(start, end, bursts);
        }
      }
    }
    // The readings that are loaded can be too few to make a run long enough.
    flow.needsBefore(flow.startOfRun(Math.min(flow.first(), flow.size() - 1)));
    bursts.removeIf(burst -> !burst.lastsUntil(flow.spanStart()));
    return bursts;
  }

  /** Adds the burst that starts at a reading of a run, if one does. Returns the next to try. */
  private int tryFrom(int start, int endOfRun, List<Alert> bursts) {
    long until = flow.time(start) + rules.burstHours() * Flow.HOUR;
    if (flow.time(endOfRun) < until) {
      return endOfRun;
    }
    // Nearly every start fails at once against the day before, which needs no more history.
    double before = start == 0 ? 0 : flow.rate(start);
    double lowest = Double.POSITIVE_INFINITY;
    int step = start;
    while (flow.time(step) < until && lowest > before) {
      step++;
      lowest = flow.isEstimate(step) ? 0 : Math.min(lowest, flow.rate(step));
    }
    if (lowest <= before
        && start > 0
        && flow.time(step) - flow.time(start - 1) < Flow.DAY
        && flow.isShort(start)) {
      // Each start before that slow step fails for the same reason.
      return step;
    }
    if (lowest <= Math.max(0, before) || reaches(start, lowest)) {
      return start + 1;
    }
    double usual = usualPeak(flow.time(start));
    double bar = rules.burstFactor() * usual;
    if (!(lowest > bar)) {
      return start + 1;
    }
    int end = start + 1;
    while (end < endOfRun && (flow.rate(end + 1) > bar || flow.isEstimate(end + 1))) {
      end++;
    }
    bursts.add(
        Alert.of(
            Alert.Kind.BURST,
            flow.time(start),
            flow.time(end),
            end == flow.size() - 1,
            flow.volume(start, end),
            "at least %s an hour, where the usual peak is %s"
                .formatted(Alert.text(lowest), Alert.text(usual))));
    return end;
  }

  /** Whether any step in the day before a reading had that rate. */
  private boolean reaches(int reading, double rate) {
    for (int step = reading; step > 0 && flow.time(step) > flow.time(reading) - Flow.DAY; step--) {
      if (flow.isShort(step) && flow.rate(step) >= rate) {
        return true;
      }
    }
    return false;
  }

  /** NaN if the meter has hardly been used. */
  private double usualPeak(long time) {
    long from = time - USUAL_DAYS * Flow.DAY;
    flow.needs(from - 2 * Flow.HOUR);
    double[] peaks = new double[USUAL_DAYS];
    int used = 0;
    for (int step = Math.max(1, flow.indexFrom(from + 1)); flow.time(step) <= time; ) {
      long endOfDay = time - (time - flow.time(step)) / Flow.DAY * Flow.DAY;
      double peak = 0;
      for (; flow.time(step) <= endOfDay; step++) {
        peak = flow.isShort(step) ? Math.max(peak, flow.rate(step)) : peak;
      }
      if (peak > 0) {
        peaks[used++] = peak;
      }
    }
    DoubleArrays.quickSort(peaks, 0, used);
    return used < FEWEST_DAYS ? Double.NaN : peaks[used / 2];
  }
}
