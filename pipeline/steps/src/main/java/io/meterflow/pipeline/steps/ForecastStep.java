package io.meterflow.pipeline.steps;

import io.meterflow.forecast.Forecast;
import io.meterflow.forecast.ForecastRequest;
import io.meterflow.ingest.Delivery;
import io.meterflow.ingest.Receipt;
import io.meterflow.ingest.Receipts;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Unit;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.Zones;
import io.meterflow.results.ResultFormat;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Makes forecasts from the eve of each day that has none delivered, and stores them as that eve's
 * delivery. The aggregation of forecasts then scores them.
 */
final class ForecastStep {
  /** It looks for delivered forecasts in the receipts of so many days before the run. */
  private static final int LOOK_BACK_DAYS = 62;

  private final CurrentRun run;
  private final Settings settings;
  private final ZoneClock clock;
  private final Receipts receipts;
  private final SortedMap<LocalDate, Receipt> latest;
  private final DaySet delivered = new DaySet();

  private ForecastStep(CurrentRun run) throws IOException {
    this.run = run;
    settings = CheckStep.settingsWithZone(run);
    clock =
        new ZoneClock(
            settings
                .find("meterflow.zone", Zones::parse)
                .orElseThrow(
                    () ->
                        new BadInputException(
                            "The groups have several zones, so that of the forecasts is not known."
                                + " Set meterflow.zone.")));
    receipts = run.root().receipts(Dataset.FORECASTS);
    latest = receipts.latest().tailMap(run.days().first().minusDays(LOOK_BACK_DAYS));
    for (Receipt receipt : latest.values()) {
      delivered.addAll(receipt.isMade() ? new DaySet() : receipt.times().days(clock));
    }
  }

  static void run(CurrentRun run) throws IOException, InterruptedException {
    ForecastStep step = new ForecastStep(run);
    DaySet eves = step.eves();
    for (int eve : eves.stream().toArray()) {
      // The next eve's forecast takes the place of all but the first day.
      step.make(
          LocalDate.ofEpochDay(eve),
          eves.contains(eve + 1) ? 1 : ForecastRequest.days(step.settings));
    }
    if (step.receipts.anyPending()) {
      TableSteps.ingest(run, Dataset.FORECASTS);
    }
    TableSteps.aggregate(run, EnumSet.of(Dataset.FORECASTS));
  }

  /** The run's days, their eves if those have no forecasts, and those that a delivery overtook. */
  private DaySet eves() throws IOException {
    DaySet eves = CheckStep.daysToPublish(run);
    for (int day : eves.stream().toArray()) {
      if (!latest.containsKey(LocalDate.ofEpochDay(day - 1L))) {
        eves.add(day - 1);
      }
    }
    DaySet taken = new DaySet();
    for (Map.Entry<LocalDate, Receipt> receipt : latest.entrySet()) {
      int day = (int) receipt.getKey().toEpochDay();
      if (!receipt.getValue().isMade()) {
        taken.add(day);
      } else if (!receipt.getValue().times().days(clock).and(delivered).isEmpty()) {
        eves.add(day);
      }
    }
    return eves.without(taken);
  }

  private void make(LocalDate eve, int days) throws IOException, InterruptedException {
    LocalDate first = eve.plusDays(1);
    Path folder = run.root().forecasts(first);
    long seenAt = run.folder().started().toEpochMilli();
    if (latest.containsKey(eve) && latest.get(eve).seenAt() >= seenAt) {
      // An earlier try of this step, or a later run, has made them.
      return;
    }
    Forecast.Made made = new Forecast.Made(0, Optional.empty());
    if (delivered.containsAll((int) first.toEpochDay(), (int) eve.toEpochDay() + days)) {
      run.root().fs().delete(folder, true);
    } else {
      made =
          Forecast.run(
              new ForecastRequest(
                  List.of(),
                  run.folder().members().master(),
                  Optional.of(first),
                  delivered,
                  0,
                  folder.toString(),
                  ResultFormat.CSV,
                  settings.with("meterflow.forecast.days", Integer.toString(days))),
              run.conf(),
              run.console().anew());
    }
    if (made.rows() > 0) {
      List<FileStatus> files =
          List.of(
              run.root()
                  .fs()
                  .getFileStatus(new Path(folder, ResultFormat.CSV.fileName(Forecast.OF_METERS))));
      receipts.add(
          new Delivery(Dataset.FORECASTS, eve, files, Receipt.MADE, forOwnFile(made)),
          seenAt,
          run.confFor(files),
          run.console());
    } else if (latest.containsKey(eve)) {
      receipts.addEmpty(eve, seenAt, Receipt.MADE);
    }
  }

  /** The settings that describe the utility's files must not apply to Meterflow's own. */
  private Settings forOwnFile(Forecast.Made made) {
    Map<String, String> changes = new HashMap<>();
    settings.given().keySet().stream()
        .filter(key -> key.startsWith("input.") && !key.startsWith("input.members."))
        .forEach(key -> changes.put(key, ""));
    changes.put("input.unit", Unit.symbolOf(made.unit()));
    return settings.withAll(changes);
  }
}
