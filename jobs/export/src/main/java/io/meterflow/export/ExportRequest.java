package io.meterflow.export;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.results.ResultFormat;
import io.meterflow.runtime.settings.Settings;
import java.util.List;
import java.util.Optional;

/**
 * What the user asked of an export. Paths are as they were typed.
 *
 * @param ingestReports folders of {@code ingest --report}, whose rejections the report shows
 * @param bands files of groups' forecast bands, which must exist. The report shows them
 */
public record ExportRequest(
    Dataset dataset,
    String groups,
    Optional<String> users,
    Optional<String> holidays,
    DayRange days,
    String out,
    ResultFormat format,
    Settings settings,
    List<String> ingestReports,
    List<String> bands) {}
