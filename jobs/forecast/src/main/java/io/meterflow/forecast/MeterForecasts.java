package io.meterflow.forecast;

import io.meterflow.forecast.model.Hours;
import io.meterflow.forecast.model.Obstacle;
import io.meterflow.meters.Decimals;
import io.meterflow.results.Column;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.job.Listing;
import io.meterflow.runtime.output.Rows;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Brings each point's forecast, or the reason why it has none, from the tasks to the files. */
final class MeterForecasts {
  static final String FORECASTS = "forecasts";
  static final String NO_FORECAST = "no-forecast";

  private static final Listing POINTS = new Listing("forecasts");
  private static final Listing FIRST_DAY = new Listing("first");

  /** A point's forecasts keep so many digits of their highest. */
  private static final int DIGITS = 5;

  private static final int MOST_PLACES = 9;

  private MeterForecasts() {}

  /** A task's end. */
  static final class Sender implements Closeable {
    private final Listing.Writer out;
    private final Listing.Writer dayOut;
    private final int firstDay;

    Sender(TaskAttemptContext task, int firstDay) {
      out = POINTS.writer(task);
      dayOut = FIRST_DAY.writer(task);
      this.firstDay = firstDay;
    }

    void send(String point, Obstacle obstacle) {
      out.add(Listing.keyOf(point), new Packer().text(point).text(obstacle.reason()));
    }

    /** Returns the forecast as it is written, so that groups are sums of the file's figures. */
    double[] send(String point, double[] forecast) {
      int places = placesOf(DoubleStream.of(forecast).filter(Double::isFinite).max().orElse(0));
      double parts = Decimals.powerOfTen(places);
      Packer entry = new Packer().text(point).text("").count(places);
      double[] rounded = new double[forecast.length];
      for (int at = 0; at < forecast.length; at++) {
        double whole = Math.rint(forecast[at] * parts);
        entry.signed(Double.isNaN(whole) ? -1 : (long) whole);
        rounded[at] = whole / parts;
      }
      out.add(Listing.keyOf(point), entry);
      return rounded;
    }

    @Override
    public void close() throws IOException {
      try (out;
          dayOut) {
        dayOut.add(new byte[1], new Packer().signed(firstDay));
      }
    }
  }

  /** The decimal places that are worth writing of amounts up to one. */
  static int placesOf(double highest) {
    return highest <= 0
        ? 0
        : (int) Math.max(0, Math.min(MOST_PLACES, DIGITS - 1 - Math.floor(Math.log10(highest))));
  }

  /** The first day that a finished job forecast. All of its tasks agree on it. */
  static int firstDay(Configuration conf, Path jobOutput) throws IOException {
    int[] day = new int[1];
    FIRST_DAY.read(
        conf,
        jobOutput,
        entry -> {
          day[0] = (int) entry.signed();
          return false;
        });
    return day[0];
  }

  /** Writes what a finished job found, and returns the rows of each file. */
  static Map<String, Long> write(Results results) throws IOException {
    Rows forecasts =
        results.create(
            FORECASTS,
            List.of(Column.text("serial"), Column.text("timestamp"), Column.number("forecast")));
    Map<String, Long> written = new LinkedHashMap<>();
    try (forecasts;
        Rows reasons =
            results.create(NO_FORECAST, List.of(Column.text("serial"), Column.text("reason")))) {
      List<ForecastPlan.Stretch> stretches = results.stretches();
      List<Rows.Cells> times =
          stretches.stream()
              .map(
                  stretch ->
                      forecasts.encode(
                          Instant.ofEpochSecond(stretch.span().start())
                              .atZone(results.zone())
                              .toOffsetDateTime()
                              .toString()))
              .toList();
      long[] wholes = new long[results.plan().days() * Hours.IN_DAY];
      results.read(
          POINTS,
          entry -> {
            String point = entry.text();
            String reason = entry.text();
            if (!reason.isEmpty()) {
              reasons.cells(reasons.encode(point, reason)).endRow();
              return true;
            }
            Rows.Cells serial = forecasts.encode(point);
            double parts = Decimals.powerOfTen(entry.smallCount());
            Arrays.setAll(wholes, any -> entry.signed());
            for (int at = 0; at < stretches.size(); at++) {
              ForecastPlan.Stretch stretch = stretches.get(at);
              if (wholes[stretch.hour()] >= 0) {
                forecasts
                    .cells(serial)
                    .cells(times.get(at))
                    .number(wholes[stretch.hour()] * stretch.share() / parts)
                    .endRow();
              }
            }
            return true;
          });
      written.put(results.format().fileName(FORECASTS), forecasts.rows());
      written.put(results.format().fileName(NO_FORECAST), reasons.rows());
    }
    return written;
  }
}
