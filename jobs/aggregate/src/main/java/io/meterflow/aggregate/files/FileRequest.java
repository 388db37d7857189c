package io.meterflow.aggregate.files;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.results.ResultFormat;
import io.meterflow.runtime.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the user asked of a run on files. Paths are as they were typed. */
public record FileRequest(
    Map<Dataset, List<String>> inputs,
    Optional<String> groups,
    Optional<String> users,
    Optional<String> holidays,
    String out,
    ResultFormat format,
    DayRange days,
    Settings settings) {}
