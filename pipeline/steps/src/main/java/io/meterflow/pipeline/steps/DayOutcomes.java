package io.meterflow.pipeline.steps;

import io.meterflow.ingest.Receipt;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DaySet;
import io.meterflow.pipeline.DayFigures;
import io.meterflow.pipeline.DayRecord;
import io.meterflow.tables.Tables;
import io.meterflow.tables.store.Store;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Records how the days stand whose exports a run has written. */
final class DayOutcomes {
  private final CurrentRun run;
  private final LatestReceipts receipts;
  private final Attendance attendance;
  private final List<String> warnings = new ArrayList<>();

  DayOutcomes(CurrentRun run, Tables tables, DaySet days, ZoneId zone)
      throws IOException, InterruptedException {
    this.run = run;
    receipts = new LatestReceipts(run.root());
    attendance = new Attendance(Store.open(tables), days, zone);
  }

  /** For a day that the run is answerable for. */
  void ofOwn(LocalDate day, DayExport.Published export) throws IOException {
    Optional<Receipt> delivered = receipts.find(Dataset.READINGS, day);
    record(
        day,
        new DayRecord(
            DayRecord.Outcome.DONE,
            run.folder().id(),
            run.folder().started(),
            Instant.now(),
            delivered.isEmpty() ? 0 : delivered.get().readings(),
            0,
            0,
            "",
            Optional.empty()),
        export,
        export.figures());
    attendance
        .lackOf(day)
        .map(lack -> day + " is incomplete. " + lack)
        .ifPresent(
            warning -> {
              warnings.add(warning);
              run.console().warn(warning);
            });
  }

  /** For a day that another's data has changed. A failure of its own still stands. */
  void ofRepublished(LocalDate day, DayExport.Published export) throws IOException {
    Optional<DayRecord> last = run.records().find(day);
    if (last.isPresent()) {
      record(
          day,
          last.get(),
          export,
          export.figures().withChanges(last.get().figures().map(DayFigures::changes).orElse(0L)));
    }
  }

  private void record(LocalDate day, DayRecord last, DayExport.Published export, DayFigures figures)
      throws IOException {
    Optional<String> lack = attendance.lackOf(day);
    boolean undelivered =
        receipts.find(Dataset.READINGS, day).isEmpty() && receipts.hasAny(Dataset.READINGS);
    String note =
        Stream.concat(
                Stream.of("No readings were delivered for this day.").filter(any -> undelivered),
                lack.stream())
            .collect(Collectors.joining(" "));
    run.records()
        .put(
            day,
            new DayRecord(
                !last.published()
                    ? last.outcome()
                    : lack.isPresent() ? DayRecord.Outcome.INCOMPLETE : DayRecord.Outcome.DONE,
                last.run(),
                last.started(),
                last.finished(),
                last.readings(),
                export.rows(),
                export.revision(),
                last.published() ? note : last.note(),
                Optional.of(figures)));
  }

  List<String> warnings() {
    return warnings;
  }
}
