package io.meterflow.readings.series;

import io.meterflow.meters.TimeSet;
import io.meterflow.meters.pass.Horizon;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.value.WallTime;
import java.util.function.IntPredicate;

/** Tells when the readings of a packed series were taken, as {@link Horizon} counts them. */
public final class ReadingTimes {
  private final IntPredicate files;
  private final int shift;

  /** For the files whose numbers pass a test. */
  public ReadingTimes(InputSettings settings, IntPredicate files) {
    this.files = files;
    shift = settings.marks().secondsEarlier();
  }

  public TimeSet of(byte[] packed) {
    TimeSet times = new TimeSet();
    PackedSeries.unpack(
        packed,
        new PackedSeries.Lines() {
          private boolean wanted;

          @Override
          public void enter(PieceId piece, long edition) {
            wanted = files.test(piece.file());
          }

          @Override
          public boolean add(
              long time,
              int micros,
              WallTime wallTime,
              long line,
              double register,
              double difference) {
            if (wanted) {
              times.add(Horizon.timeOf(time - shift, !Double.isNaN(register)));
            }
            return true;
          }
        });
    return times;
  }
}
