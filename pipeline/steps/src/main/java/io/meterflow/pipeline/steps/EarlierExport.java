package io.meterflow.pipeline.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.meterflow.pipeline.DayRecord;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.erasure.ErasureRecords;
import io.meterflow.pipeline.sql.SqlTable;
import io.meterflow.results.ResultFormat;
import io.meterflow.results.ResultReader;
import io.meterflow.results.TextRow;
import io.meterflow.results.report.ReportPage;
import io.meterflow.runtime.output.OutputFolder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The export that a day has before a run publishes it.
 *
 * @param revision it counts up from 1 when the results change; 0 if the day has never had an export
 * @param summary its summary.json, which is missing if there is no export
 */
record EarlierExport(int revision, JsonNode summary) {
  static final String REVISION = "revision";
  static final String DAY_DIGEST = "day_digest";
  static final String RESTATED = "restated_totals";
  private static final String SUMMARY = "summary.json";

  /** A week, a month and a year. */
  private static final int LONG_ROWS_PER_GROUP = 3;

  /** They describe a run, so they differ even when the results do not. */
  private static final Set<String> DESCRIPTIONS =
      Set.of(SUMMARY, ReportPage.NAME, Changes.NAME, Root.FLAG);

  /** The day's record remembers the revision of an export that was removed. */
  static EarlierExport of(CurrentRun run, LocalDate day) throws IOException {
    int recorded = run.records().find(day).map(DayRecord::revision).orElse(0);
    try (InputStream in = run.root().fs().open(new Path(run.root().export(day), SUMMARY))) {
      JsonNode summary = new ObjectMapper().readTree(in);
      return new EarlierExport(Math.max(recorded, summary.path(REVISION).asInt()), summary);
    } catch (FileNotFoundException none) {
      return new EarlierExport(recorded, MissingNode.getInstance());
    }
  }

  /** How a draft's totals differ from those of the export that it replaces, if there is one. */
  static Changes changes(Path export, Path draft, Changes.Causes causes, Configuration conf)
      throws IOException {
    Changes changes = new Changes();
    if (export.getFileSystem(conf).exists(export)) {
      changes.compare(aggregates(export, conf), aggregates(draft, conf), row -> true, causes);
    }
    return changes;
  }

  private static List<TextRow> aggregates(Path export, Configuration conf) throws IOException {
    List<TextRow> rows = new ArrayList<>();
    for (ResultFormat format : ResultFormat.values()) {
      ResultReader.forEach(SqlTable.AGGREGATES.in(export, format), conf, rows::add);
    }
    return rows;
  }

  boolean isProvisional() {
    return summary.path("provisional").asBoolean();
  }

  boolean hasDigest(String dayDigest) {
    return summary.path(DAY_DIGEST).asText().equals(dayDigest);
  }

  /** Whether it has more aggregates than a day with no readings can have. */
  boolean showsReadings() {
    long groups = summary.path("groups").asLong() - summary.path("groups_with_no_rows").asLong();
    for (JsonNode aggregates : summary.path("rows_written")) {
      return aggregates.asLong() > LONG_ROWS_PER_GROUP * groups;
    }
    return false;
  }

  /** Whether it has the same results as a draft, in the files whose names pass a test. */
  boolean equalsDraft(OutputFolder folder, Predicate<String> compared) throws IOException {
    FileSystem fs = folder.fileSystem();
    if (revision == 0
        || !fs.exists(new Path(folder.target(), Root.FLAG))
        || ErasureRecords.tookPageOf(fs, folder.target())) {
      return false;
    }
    Set<String> names = results(fs, folder.target(), compared);
    if (!names.equals(results(fs, folder.draft(SUMMARY).getParent(), compared))) {
      return false;
    }
    for (String name : names) {
      try (InputStream old = fs.open(new Path(folder.target(), name));
          InputStream fresh = fs.open(folder.draft(name))) {
        if (!IOUtils.contentEquals(old, fresh)) {
          return false;
        }
      }
    }
    return true;
  }

  private static Set<String> results(FileSystem fs, Path folder, Predicate<String> compared)
      throws IOException {
    return Stream.of(fs.listStatus(folder))
        .map(file -> file.getPath().getName())
        .filter(compared.and(name -> !DESCRIPTIONS.contains(name)))
        .collect(Collectors.toSet());
  }
}
