package io.meterflow.pipeline.steps;

import io.meterflow.aggregate.tables.TableAggregation;
import io.meterflow.aggregate.tables.TableRequest;
import io.meterflow.daiad.Adapter;
import io.meterflow.engine.plan.Request;
import io.meterflow.ingest.ReceiptIngestion;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Zones;
import io.meterflow.meters.points.Installations;
import io.meterflow.pipeline.Members;
import io.meterflow.pipeline.PipelineSettings;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.erasure.ErasureRecords;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The steps that change the tables. */
final class TableSteps {
  private TableSteps() {}

  static void ingest(CurrentRun run, Dataset dataset) throws IOException, InterruptedException {
    Settings settings = PipelineSettings.require(dataset, CheckStep.settingsWithZone(run));
    Optional<String> file =
        run.folder().members().find(Root.METERS).filter(any -> dataset == Dataset.READINGS);
    Optional<Installations> meters =
        file.isPresent()
            ? Optional.of(
                MemberFiles.meters(
                    file.get(),
                    settings.find("meterflow.zone", Zones::parse),
                    settings,
                    run.conf()))
            : Optional.empty();
    new ErasureRecords(run.root()).restore(dataset, settings, run.conf());
    ReceiptIngestion.run(
        dataset, run.root().receipts(dataset), meters, settings, run.conf(), run.console());
  }

  /** Where forecasts are made, their own step aggregates them. */
  static void aggregate(CurrentRun run) throws IOException, InterruptedException {
    aggregate(
        run,
        PipelineSettings.makesForecasts(run.settings())
            ? EnumSet.of(Dataset.READINGS)
            : EnumSet.allOf(Dataset.class));
  }

  /** One aggregation for each of some datasets that has values. It covers changed days too. */
  static void aggregate(CurrentRun run, Set<Dataset> wanted)
      throws IOException, InterruptedException {
    Members members = run.folder().members();
    Set<Dataset> datasets;
    try (Tables hbase = connect(run)) {
      datasets = filledTables(run, hbase).keySet();
    }
    datasets.retainAll(wanted);
    DaySet published = CheckStep.daysToPublish(run);
    TableRequest.Run days =
        (rules, republish) ->
            new Request(
                Optional.of(published),
                run.days().firstBucket(Granularity.DAY),
                rules,
                run.restate(),
                false,
                republish);
    for (Dataset dataset : datasets) {
      Settings settings = PipelineSettings.require(dataset, run.settings());
      TableAggregation.run(
          new TableRequest(dataset, members.master(), days, false, settings),
          run.conf(),
          run.console());
    }
  }

  static Tables connect(CurrentRun run) throws IOException, InterruptedException {
    return Tables.open(run.conf(), TableSettings.from(run.settings(), Dataset.READINGS));
  }

  /** The datasets that have a store or a table by time, readings first. Throws if neither has. */
  static Map<Dataset, Tables> filledTables(CurrentRun run, Tables readings) throws IOException {
    Map<Dataset, Tables> filled = new EnumMap<>(Dataset.class);
    for (Tables tables :
        Stream.concat(
                Stream.of(readings),
                readings.settings().partner(run.settings()).map(readings::sibling).stream())
            .toList()) {
      if (Adapter.hasReadings(tables)) {
        filled.put(tables.settings().dataset(), tables);
      }
    }
    if (filled.isEmpty()) {
      throw new BadInputException(
          "Nothing has been delivered to "
              + run.root().landing(run.days().first())
              + ", and there is no table "
              + readings.settings().byTime()
              + ". Stage the day's files, or deploy with daiad.hbase.table.input.");
    }
    return filled;
  }
}
