package io.meterflow.aggregate.files;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.readings.Tally;
import io.meterflow.readings.mapreduce.InputFiles;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** What a run on files read and wrote. */
record Summary(
    InputFiles input,
    Map<Dataset, Tally> tallies,
    int groups,
    Ungrouped.Meters ungrouped,
    Map<String, Long> rowsWritten,
    DayRange days,
    ZoneId zone,
    int rankingLength,
    List<String> warnings,
    Map<String, Duration> timings) {

  long files(Dataset dataset) {
    return input.files().stream().filter(file -> file.dataset() == dataset).count();
  }
}
