package io.meterflow.meters.pass;

import static io.meterflow.meters.pass.Meter.DAY;
import static io.meterflow.meters.pass.Meter.FIRST_DAY;
import static io.meterflow.meters.pass.Meter.HOUR;
import static io.meterflow.meters.pass.Meter.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.meters.TimeSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HorizonTest {
  /** A register that is read every hour, up to the midnight that ends some days. */
  private static TimeSet hourly(int days) {
    TimeSet times = new TimeSet();
    IntStream.rangeClosed(1, 24 * days)
        .forEach(hour -> times.add(Horizon.timeOf(START + hour * HOUR, true)));
    return times;
  }

  private static int lastDay(TimeSet... meters) {
    return new Horizon(List.of(meters)).lastDay(Meter.MADRID) - FIRST_DAY;
  }

  @Test
  void itIsTheLastDayOnWhichHalfOfTheMetersHaveAReading() {
    assertThat(lastDay(hourly(10), hourly(5))).isEqualTo(9);
    assertThat(lastDay(hourly(10), hourly(7), hourly(5))).isEqualTo(6);
  }

  @Test
  void metersThatStoppedLongAgoNoLongerHoldItBack() {
    assertThat(lastDay(hourly(30), hourly(5), hourly(5))).isEqualTo(4);
    assertThat(lastDay(hourly(50), hourly(5), hourly(5))).isEqualTo(49);
  }

  @Test
  void aWrongDateMakesNoMeterLookSilent() {
    TimeSet wrong = hourly(2);
    wrong.add(START + 9000 * DAY);

    assertThat(lastDay(wrong, hourly(2))).isEqualTo(1);
    assertThat(new Horizon(List.of(wrong)).latestReading()).isEqualTo(START + 2 * DAY);
  }

  @Test
  void monthlyMetersAreNotExpectedEveryDay() {
    TimeSet monthly = new TimeSet();
    monthly.add(START + 3 * DAY + HOUR);

    assertThat(lastDay(hourly(10), monthly, monthly, monthly)).isEqualTo(9);
  }
}
