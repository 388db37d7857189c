package io.meterflow.export;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.results.ResultFormat;
import io.meterflow.runtime.settings.Settings;
import java.util.Optional;

/** What the user asked of an export. Paths are as they were typed. */
record ExportRequest(
    Dataset dataset,
    String groups,
    Optional<String> users,
    DayRange days,
    String out,
    ResultFormat format,
    Settings settings) {}
