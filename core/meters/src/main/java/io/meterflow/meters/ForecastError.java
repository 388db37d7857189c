package io.meterflow.meters;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Sums over the meter-hours that have both a reading and a forecast.
 *
 * @param absolute the sum of each meter-hour's distance between the two
 */
public record ForecastError(double actual, double forecast, double absolute) {
  /** A meter's measures in the buckets that have both a reading and a forecast. */
  public static MeterTotals between(MeterTotals measured, MeterTotals expected) {
    BucketTotals readings = measured.of(Measure.TOTAL);
    BucketTotals forecasts = expected.of(Measure.TOTAL);
    if (readings == null || forecasts == null) {
      return MeterTotals.NONE;
    }
    int most = Math.min(readings.size(), forecasts.size());
    BucketTotals actual = new BucketTotals(readings.granularity(), most);
    BucketTotals forecast = new BucketTotals(readings.granularity(), most);
    BucketTotals absolute = new BucketTotals(readings.granularity(), most);
    for (int read = 0, planned = 0; read < readings.size() && planned < forecasts.size(); ) {
      int hour = readings.bucket(read);
      if (hour < forecasts.bucket(planned)) {
        read++;
      } else if (hour > forecasts.bucket(planned)) {
        planned++;
      } else {
        actual.add(hour, readings.total(read));
        forecast.add(hour, forecasts.total(planned));
        absolute.add(hour, Math.abs(forecasts.total(planned++) - readings.total(read++)));
      }
    }
    return MeterTotals.of(Measure.ACTUAL, actual)
        .plus(MeterTotals.of(Measure.FORECAST, forecast))
        .plus(MeterTotals.of(Measure.ABSOLUTE_ERROR, absolute));
  }

  /** The error of a bucket with those sums, if any of its hours were compared. */
  public static Optional<ForecastError> of(Map<Measure, Sum> sums) {
    return Optional.ofNullable(sums.get(Measure.ACTUAL))
        .map(
            actual ->
                new ForecastError(
                    actual.value(),
                    requireNonNull(sums.get(Measure.FORECAST)).value(),
                    requireNonNull(sums.get(Measure.ABSOLUTE_ERROR)).value()));
  }

  public double bias() {
    return Decimals.subtract(forecast, actual);
  }

  /** The weighted absolute percentage error, as a fraction. */
  public OptionalDouble wape() {
    // Differences of both signs may cancel to binary noise.
    double used = Decimals.tidy(actual);
    return used == 0 ? OptionalDouble.empty() : OptionalDouble.of(absolute / used);
  }
}
