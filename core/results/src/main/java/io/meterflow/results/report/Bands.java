package io.meterflow.results.report;

import io.meterflow.meters.DayRange;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The bands of groups' hourly forecasts. Of two for the same hour, the later counts. */
final class Bands {
  private final ReportGroups groups;
  private final DayRange days;
  private final Map<Group, SortedMap<Integer, double[]>> byGroup = new HashMap<>();

  Bands(ReportGroups groups, DayRange days) {
    this.groups = groups;
    this.days = days;
  }

  void read(Path file, Configuration conf) throws IOException {
    Map<List<String>, Group> byKeys = new HashMap<>();
    groups.byPlace().forEach(group -> byKeys.put(List.of(group.key(), group.areaKey()), group));
    OwnCsv.read(
        file,
        conf,
        "Run 'meterflow forecast' again, or remove the file.",
        row -> {
          Group group =
              byKeys.get(List.of(OwnCsv.text(row, "group_key"), OwnCsv.text(row, "area_key")));
          LocalDateTime hour = LocalDateTime.parse(row.getField("bucket"));
          // A group with too short a history has no band.
          if (group != null
              && days.contains(hour.toLocalDate())
              && !row.getField("high").isEmpty()) {
            byGroup
                .computeIfAbsent(group, any -> new TreeMap<>())
                .put(
                    Granularity.HOUR.firstBucketOf((int) hour.toLocalDate().toEpochDay())
                        + hour.getHour(),
                    Stream.of("forecast", "low", "high")
                        .map(row::getField)
                        .mapToDouble(Double::parseDouble)
                        .toArray());
          }
        });
  }

  /** Adds them to their groups, once all files are read. */
  void handOn() {
    Excerpts excerpts = groups.excerpts();
    byGroup.forEach((group, hours) -> hours.forEach((at, band) -> excerpts.band(group, at, band)));
    excerpts.flush();
  }
}
