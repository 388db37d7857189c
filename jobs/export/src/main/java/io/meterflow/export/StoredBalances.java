package io.meterflow.export;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.Group;
import io.meterflow.results.AlertList;
import io.meterflow.results.DistrictRows;
import io.meterflow.results.ResultFile;
import io.meterflow.results.ResultSettings;
import io.meterflow.results.report.ReportPage;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.Rows;
import io.meterflow.tables.aggregates.AggregateKeys;
import io.meterflow.tables.aggregates.AggregateReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Writes the balance of each district from its stored hours and days. */
final class StoredBalances {
  private StoredBalances() {}

  /**
   * Returns the number of rows, by the name of the file. There is none if no group has an inflow.
   */
  static Map<String, Long> write(
      AggregateReader reader,
      Export.Members members,
      ExportRequest request,
      ReportPage page,
      AlertList alerts,
      OutputFolder folder,
      Configuration conf)
      throws IOException {
    List<Group> districts =
        members.dated().entrySet().stream()
            .filter(group -> group.getValue().hasInflow())
            .map(Map.Entry::getKey)
            .sorted()
            .map(members.groups().groups()::get)
            .toList();
    if (districts.isEmpty()) {
      return Map.of();
    }
    String name = ResultFile.BALANCE.fileName(Dataset.READINGS, request.format());
    Rows rows = request.format().create(folder.draft(name), ResultFile.BALANCE.columns(), conf);
    try (DistrictRows file =
        new DistrictRows(
            rows,
            page.groups().excerpts(),
            request.days(),
            ResultSettings.from(request.settings()).alerts(),
            alerts::add)) {
      for (Group district : districts) {
        reader.readBalances(
            AggregateKeys.of(district),
            DistrictRows.nightsFor(request.days()),
            DistrictRows.daysFor(request.days()),
            (granularity, bucket, row) -> {
              if (row.balance().isPresent()) {
                file.add(district, granularity, bucket, row.balance().get());
              }
            });
      }
    }
    return Map.of(name, rows.rows());
  }
}
