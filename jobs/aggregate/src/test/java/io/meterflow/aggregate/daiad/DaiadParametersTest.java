package io.meterflow.aggregate.daiad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.settings.Settings;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DaiadParametersTest {
  private static final Settings JOB =
      Settings.DEFAULTS.with(Settings.DAIAD_JOB, "meter-data-pre-aggregation");

  private static String months(String format, String from, String to) {
    Settings settings =
        JOB.withOption("daiad.interval.format", format)
            .withOption("daiad.interval.from", from)
            .withOption("daiad.interval.to", to);
    return DaiadParameters.months(settings, YearMonth.of(2024, 2)).toString();
  }

  @ParameterizedTest
  @CsvSource({
    ",,,2024-02-01 to 2024-02-29",
    ",15/01/2017,02/03/2017,2017-01-01 to 2017-03-31",
    "yyyyMMdd,20161231,20161231,2016-12-01 to 2016-12-31",
    ",1/3/2024,9/04/2024,2024-03-01 to 2024-04-30",
    "YYYYMMdd,20241230,20250101,2024-12-01 to 2025-01-31",
    "dd MMM YYYY,1 JAN 2021,31 december 2021,2021-01-01 to 2021-12-31",
    "dd/MM/yy,1/2/17,1/2/2018,2017-02-01 to 2018-02-28",
    "uuuu-MM-dd,2017-01-15,2017-01-15,2017-01-01 to 2017-01-31",
    ",15/01/2017,,2017-01-01 to 2200-01-02",
    ",,15/01/2017,1899-12-30 to 2017-01-31"
  })
  void theIntervalIsWholeMonths(String format, String from, String to, String expected) {
    assertThat(months(format, from, to)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "bogus,,,Invalid daiad.interval.format",
    ",31/02/2017,,Invalid daiad.interval.from",
    ",,20170101,give a day as dd/MM/yyyy",
    "yyyyMM,201701,,Invalid daiad.interval.from",
    ",01/01/1017,,give a day in 1900",
    ",20/01/2017,10/01/2017,Swap them"
  })
  void aWrongIntervalIsRefused(String format, String from, String to, String message) {
    assertThatThrownBy(() -> months(format, from, to))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void anUnknownKeyIsOnlyAWarningIfItMayBeTheSchedulers() {
    List<String> warnings = new ArrayList<>();
    JOB.with("daiad.scheduler.step", "3").reportPlatformKeys(warnings::add);
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("daiad.scheduler.step", "Did you mean");
    assertThatThrownBy(() -> JOB.with("daiad.interval.form", "x"))
        .isInstanceOf(BadInputException.class);
    assertThatThrownBy(
            () ->
                Settings.DEFAULTS
                    .with("daiad.scheduler.step", "3")
                    .reportPlatformKeys(warnings::add))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void aNamedResourceManagerOutranksTheSitesAddress() {
    Configuration conf = new Configuration();
    conf.set("fs.defaultFS", "hdfs://localhost");
    conf.set("yarn.resourcemanager.address", "site:9032");
    NamedYarn.apply(JOB.with("yarn.resourcemanager.hostname", "named"), conf);
    assertThat(conf.get("yarn.resourcemanager.address")).isEqualTo("named:9032");
  }
}
