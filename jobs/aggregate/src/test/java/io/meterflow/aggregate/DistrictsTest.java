package io.meterflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DistrictsTest extends WithHomes {
  private Run district(Object... more) throws IOException {
    Path groups =
        write(
            "groups.csv",
            "type;group;area;serial;zone;role",
            "AREA;d;;IN;UTC;inflow",
            "AREA;d;;OUT;UTC;outflow",
            "AREA;d;;A;UTC;",
            "AREA;d;;B;UTC;customer",
            "UTILITY;u;;IN;UTC;",
            "UTILITY;u;;A;UTC;");
    return run(Stream.concat(Stream.of("--groups", groups), Stream.of(more)).toArray());
  }

  private static List<String> balance(Run run, String granularity) throws IOException {
    return columns(
            run,
            "balance.csv",
            "granularity",
            "inflow",
            "outflow",
            "consumption",
            "missing",
            "loss")
        .stream()
        .filter(row -> row.startsWith(granularity))
        .map(row -> row.substring(granularity.length() + 1))
        .toList();
  }

  @Test
  void aSilentCustomerIsNoLossAndBulkMetersAreInNoSum() throws IOException {
    meter("IN", 20, hour -> 2 * USUAL.applyAsDouble(hour) + 8);
    meter("OUT", 20, hour -> 5);
    meter("A", 20, USUAL);
    meter("B", 18, USUAL);
    Run run = district();
    assertThat(balance(run, "MONTH")).containsExactly("11040 2400 6840 360 1440");
    assertThat(columns(run, "aggregates.csv", "granularity", "group_key", "sum", "members"))
        .contains("MONTH d 6840 2", "MONTH u 3600 1");
    assertThat(columns(run, "rankings.csv", "serial")).containsOnly("A", "B");
    assertThat(columns(run, "night-flow.csv", "group_key", "flow", "inflow", "loss"))
        .containsOnly("d 0 8 3", "u 0");
    assertThat(columns(run, "alerts.csv", "kind", "serial")).containsExactly("silent B");
  }

  @Test
  void aNightHourIsNotTheLowestForLackingAMember() throws IOException {
    meter("A", 3, hour -> 10);
    meter("B", 3, hour -> 10);
    // B falls silent at 03:00 of the last night.
    lines.subList(lines.size() - 21, lines.size()).clear();
    Run run = run();
    assertThat(columns(run, "night-flow.csv", "flow")).containsExactly("20", "20", "20");
  }

  @Test
  void aCustomerThatIsReadDailyHasAnEvenShareOfEachHour() throws IOException {
    meter("IN", 5, hour -> USUAL.applyAsDouble(hour) + 7.5 + 3);
    meter("OUT", 5, hour -> 0);
    meter("A", 5, USUAL);
    meter("B", 5, hour -> hour % 24 == 23 ? 10 : Double.NaN);
    Run run = district();
    assertThat(balance(run, "HOUR")).hasSize(120).containsOnly("10.5 0 0 7.5 3", "20.5 0 10 7.5 3");
    assertThat(balance(run, "DAY")).containsOnly("432 0 360 0 72");
  }

  @Test
  void aDayThatLacksABulkMeterHasNoLossAndIsInNoMonth() throws IOException {
    meter("IN", 3, hour -> 2 * USUAL.applyAsDouble(hour) + 8);
    meter("A", 3, USUAL);
    meter("B", 3, USUAL);
    int first = lines.size();
    meter("OUT", 3, hour -> 5);
    lines.subList(first, first + 24).clear();
    Run run = district();
    assertThat(balance(run, "DAY"))
        .containsExactly("552 0 360 0", "552 120 360 0 72", "552 120 360 0 72");
    assertThat(balance(run, "MONTH")).containsExactly("1104 240 720 0 144");
    assertThat(columns(run, "balance.csv", "granularity", "days"))
        .containsOnly("HOUR 0", "DAY 1", "WEEK 2", "MONTH 2", "YEAR 2");
  }

  @Test
  void aLastingRiseAtNightIsOneAlertWhicheverDaysAreAsked() throws IOException {
    meter(
        "IN",
        30,
        hour -> 2 * USUAL.applyAsDouble(hour) + (hour / 24 == 6 || hour >= 24 * 14 ? 28 : 8));
    meter("OUT", 30, hour -> 5);
    meter("A", 30, USUAL);
    meter("B", 30, USUAL);
    assertThat(columns(district(), "alerts.csv", "kind", "group_key", "since", "until", "volume"))
        .containsExactly("district d 2024-03-15T02:00:00Z  7680");
    Run lastDay = district("--from", "2024-03-30", "--to", "2024-03-30");
    assertThat(columns(lastDay, "alerts.csv", "since", "volume"))
        .containsExactly("2024-03-15T02:00:00Z 7680");
    assertThat(balance(lastDay, "DAY")).hasSize(1);
    assertThat(lastDay.sums("HOUR")).hasSize(2 * 24);
    assertThat(district("--from", "2024-03-10", "--to", "2024-03-10").wholeLines("alerts.csv"))
        .isEmpty();
  }
}
