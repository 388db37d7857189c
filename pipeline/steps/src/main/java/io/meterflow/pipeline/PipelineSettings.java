package io.meterflow.pipeline;

import io.meterflow.engine.fold.GroupFold;
import io.meterflow.engine.plan.Request;
import io.meterflow.forecast.ForecastRequest;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.pass.Rules;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.members.RuleSettings;
import io.meterflow.results.ResultFormat;
import io.meterflow.results.ResultSettings;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableSettings;
import io.meterflow.usage.Usage;
import java.util.Optional;

/** The settings of a release, as its steps use them. */
public final class PipelineSettings {
  private static final int NOON = 12;

  private PipelineSettings() {}

  /** Throws now what a run would throw at night. */
  public static void check(Settings settings) {
    InputSettings.from(settings);
    ResultSettings.from(settings);
    GroupFold.rankingLength(settings);
    RuleSettings.from(settings, Rules.DEFAULT);
    Request.republishDays(settings);
    of(Dataset.FORECASTS, settings);
    exportFormat(settings);
    scheduleHour(settings);
    Usage.check(settings);
    Retention.from(settings);
    ForecastRequest.days(settings);
    if (makesForecasts(settings)) {
      require(Dataset.FORECASTS, settings);
    }
  }

  public static boolean makesForecasts(Settings settings) {
    return settings.get("meterflow.forecast.daily", Parsers::yesOrNo);
  }

  public static ResultFormat exportFormat(Settings settings) {
    return settings.get("meterflow.export.format", Parsers.choice(ResultFormat.class));
  }

  public static int scheduleHour(Settings settings) {
    return settings.get("meterflow.schedule.hour", Parsers.wholeNumber(0, NOON));
  }

  /** A release's table names are the readings'. Empty if the forecasts' do not follow from them. */
  public static Optional<Settings> of(Dataset dataset, Settings settings) {
    TableSettings readings = TableSettings.from(settings, Dataset.READINGS);
    return dataset == Dataset.READINGS
        ? Optional.of(settings)
        : readings
            .partner(settings)
            .map(
                forecasts ->
                    settings
                        .with("daiad.hbase.table.input", forecasts.byTime().getNameAsString())
                        .with("daiad.hbase.table.output", forecasts.aggregates().getNameAsString())
                        .with("meterflow.table.by-meter", "")
                        .with("meterflow.table.readings", readings.byTime().getNameAsString()));
  }

  public static Settings require(Dataset dataset, Settings settings) {
    return of(dataset, settings)
        .orElseThrow(
            () ->
                new BadInputException(
                    "The forecasts have no tables. Deploy with meterflow.table.forecasts and"
                        + " meterflow.table.forecast-aggregates."));
  }
}
