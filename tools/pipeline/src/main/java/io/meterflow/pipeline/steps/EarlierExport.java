package io.meterflow.pipeline.steps;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.meterflow.pipeline.DayRecord;
import io.meterflow.pipeline.Root;
import io.meterflow.results.report.ReportPage;
import io.meterflow.runtime.output.OutputFolder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The number that tells a day's exports apart. It counts up from 1 when the results change. */
final class Revisions {
  static final String FIELD = "revision";

  private static final String SUMMARY = "summary.json";

  /** They describe a run, so they differ even when the results do not. */
  private static final Set<String> DESCRIPTIONS = Set.of(SUMMARY, ReportPage.NAME, Root.FLAG);

  private Revisions() {}

  /** 0 if the day has never had an export. The record remembers one that was removed. */
  static int latest(CurrentRun run, LocalDate day) throws IOException {
    int recorded = run.records().find(day).map(DayRecord::revision).orElse(0);
    try (InputStream in = run.root().fs().open(new Path(run.root().export(day), SUMMARY))) {
      return Math.max(recorded, new ObjectMapper().readTree(in).path(FIELD).asInt());
    } catch (FileNotFoundException none) {
      return recorded;
    }
  }

  /** Whether a draft has the same results as the folder that it would replace. */
  static boolean changesNothing(OutputFolder folder) throws IOException {
    FileSystem fs = folder.fileSystem();
    if (!fs.exists(new Path(folder.target(), Root.FLAG))) {
      return false;
    }
    Set<String> names = results(fs, folder.target());
    if (!names.equals(results(fs, folder.draft(SUMMARY).getParent()))) {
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

  private static Set<String> results(FileSystem fs, Path folder) throws IOException {
    return Stream.of(fs.listStatus(folder))
        .map(file -> file.getPath().getName())
        .filter(name -> !DESCRIPTIONS.contains(name))
        .collect(Collectors.toSet());
  }
}
