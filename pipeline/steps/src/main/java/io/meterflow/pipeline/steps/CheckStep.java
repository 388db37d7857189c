package io.meterflow.pipeline.steps;

import io.meterflow.ingest.Delivery;
import io.meterflow.ingest.Receipt;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DaySet;
import io.meterflow.pipeline.DayRecord;
import io.meterflow.pipeline.Landing;
import io.meterflow.pipeline.Members;
import io.meterflow.pipeline.PipelineSettings;
import io.meterflow.pipeline.RunDays;
import io.meterflow.pipeline.erasure.ErasureRecords;
import io.meterflow.readings.members.MasterData;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Snapshots the member files, and turns deliveries into receipts: those of the run's days, and any
 * other that is new or has changed.
 */
final class CheckStep {
  private static final String LATE_DAYS = "late-days";

  private static final String ZONE = "zone";
  private static final int RECENT_DAYS = 60;

  private final CurrentRun run;
  private final Settings inGroupsZone;
  private final LatestReceipts taken;

  private CheckStep(CurrentRun run, Settings inGroupsZone) throws IOException {
    this.run = run;
    this.inGroupsZone = inGroupsZone;
    taken = new LatestReceipts(run.root());
  }

  static void run(CurrentRun run, LocalDate firstScheduled)
      throws IOException, InterruptedException {
    run.folder().start();
    new ErasureRecords(run.root()).requireFinished();
    run.folder().snapshotMembers();
    MasterData master =
        MasterData.read(run.folder().members().master(), run.settings(), run.conf(), run.console());
    Settings inGroupsZone = Members.inZoneOf(master.groups().orElseThrow(), run.settings());
    run.folder()
        .note(ZONE, Map.of("meterflow.zone", inGroupsZone.find("meterflow.zone").orElse("")));
    new CheckStep(run, inGroupsZone).takeDeliveries(firstScheduled);
  }

  /**
   * Even those with no pending receipt, since only an ingest can see whether the tables have lost
   * any.
   */
  static List<Dataset> datasetsToIngest(CurrentRun run) throws IOException {
    return Dataset.ALL.stream().filter(new LatestReceipts(run.root())::hasAny).toList();
  }

  /**
   * The run's settings with the zone that this step found, for a step that needs no more of the
   * groups.
   */
  static Settings settingsWithZone(CurrentRun run) throws IOException {
    return run.settings().withAll(run.folder().noted(ZONE));
  }

  /** The days that the run aggregates and exports: its own, and earlier ones that came late. */
  static DaySet daysToPublish(CurrentRun run) throws IOException {
    DaySet days = DaySet.of(run.days());
    run.folder()
        .noted(LATE_DAYS)
        .keySet()
        .forEach(day -> days.add((int) LocalDate.parse(day).toEpochDay()));
    Refusals refusals = Refusals.of(run);
    return days.filter(day -> !refusals.has(LocalDate.ofEpochDay(day)));
  }

  private void takeDeliveries(LocalDate firstScheduled) throws IOException, InterruptedException {
    NavigableSet<LocalDate> askedFor = run.records().days();
    NavigableSet<LocalDate> days = toLookAt();
    askedFor.add(firstScheduled);
    Refusals refusals = new Refusals();
    Map<String, String> late = new HashMap<>();
    for (LocalDate day : days) {
      try {
        Landing landing = new Landing(run.root(), day);
        boolean changed = take(landing);
        // A later day has a run of its own to come, and one before the first was never asked for.
        if (day.isBefore(run.days().first())
            && !day.isBefore(askedFor.first())
            && (changed || isUndone(landing))) {
          late.put(day.toString(), "");
        }
      } catch (BadInputException refusal) {
        refusals.add(run, "check", day, refusal);
      }
    }
    run.folder().note(LATE_DAYS, late);
    refusals.save(run);
    refusals.failIfAll(run);
  }

  /**
   * A run's work must not grow with the years, so it passes over an old folder that has been read
   * since its flag was written.
   */
  private NavigableSet<LocalDate> toLookAt() throws IOException {
    FileSystem fs = run.root().fs();
    NavigableSet<LocalDate> days = new TreeSet<>();
    LocalDate recent = run.days().first().minusDays(RECENT_DAYS);
    run.root()
        .landingTimes()
        .forEach(
            (day, modified) -> {
              if (!day.isBefore(recent)
                  || Dataset.ALL.stream()
                      .flatMap(dataset -> taken.find(dataset, day).stream())
                      .noneMatch(receipt -> !receipt.isMade() && receipt.seenAt() > modified)) {
                days.add(day);
              }
            });
    days.addAll(RunDays.each(run.days()));
    for (FileStatus mark : fs.globStatus(new Path(run.root().stagedMarks(), "*"))) {
      days.add(LocalDate.parse(mark.getPath().getName()));
    }
    return days;
  }

  /** Removes the marks of {@code stage} that a run which has ended well has seen. */
  static void clearMarks(CurrentRun run) throws IOException {
    FileSystem fs = run.root().fs();
    long started = run.folder().started().toEpochMilli();
    for (FileStatus mark : fs.globStatus(new Path(run.root().stagedMarks(), "*"))) {
      if (mark.getModificationTime() < started) {
        fs.delete(mark.getPath(), false);
      }
    }
  }

  /** For a coordinator's day, whose wait has ended. Throws if the delivery has not come. */
  static void requireDelivery(CurrentRun run) throws IOException {
    LocalDate day = run.days().first();
    Landing landing = new Landing(run.root(), day);
    if (landing.flaggedAt().isEmpty()
        && run.records().find(day).filter(DayRecord::published).isEmpty()) {
      run.folder().start();
      run.recordUnpublished(
          day, DayRecord.Outcome.MISSING, "no " + landing.flag().toUri().getPath());
      throw new BadInputException(
          "The day "
              + day
              + " is missing: no whole delivery has come to "
              + landing.folder()
              + ". If one comes, the next run takes it.");
    }
  }

  /** Whether it is whole, and no run that started since has finished its day. */
  private boolean isUndone(Landing landing) throws IOException {
    Optional<Instant> flagged = landing.flaggedAt();
    return flagged.isPresent()
        && run.records()
            .find(landing.day())
            .filter(record -> record.published() && !record.started().isBefore(flagged.get()))
            .isEmpty();
  }

  /** Returns whether it read any files. */
  private boolean take(Landing landing) throws IOException, InterruptedException {
    boolean asked = run.days().contains(landing.day());
    boolean whole = asked ? landing.requireWhole() : landing.flaggedAt().isPresent();
    Set<Dataset> read = EnumSet.noneOf(Dataset.class);
    for (Delivery delivery : whole ? landing.deliveries(inGroupsZone) : List.<Delivery>of()) {
      Optional<Receipt> old = taken.find(delivery.dataset(), landing.day());
      boolean changed =
          old.filter(receipt -> receipt.fingerprint().equals(delivery.fingerprint())).isEmpty();
      if (changed && old.isPresent() && !old.get().isMade()) {
        landing.requireDeliveredSince(delivery, old.get().seenAt());
      }
      if (asked || changed) {
        read(delivery, landing);
        read.add(delivery.dataset());
      }
    }
    for (Dataset dataset : Dataset.ALL) {
      Optional<Receipt> kept = taken.find(dataset, landing.day());
      if (asked && !read.contains(dataset) && kept.isPresent() && !kept.get().isMade()) {
        run.console()
            .print(
                "The "
                    + dataset.label()
                    + " of "
                    + landing.day()
                    + " have left the landing folder; their receipt stands in.");
        kept.get().setPending(true);
      }
    }
    return !read.isEmpty();
  }

  private void read(Delivery delivery, Landing landing) throws IOException, InterruptedException {
    PipelineSettings.require(delivery.dataset(), run.settings());
    run.console().print(landing.folder(delivery.dataset()).toString());
    try {
      run.root()
          .receipts(delivery.dataset())
          .add(
              delivery,
              run.folder().started().toEpochMilli(),
              run.confFor(delivery.files()),
              run.console());
    } catch (BadInputException refusal) {
      if (landing.deliveries(inGroupsZone).stream()
          .noneMatch(now -> now.fingerprint().equals(delivery.fingerprint()))) {
        throw new IOException(landing.folder() + " changed while it was read", refusal);
      }
      throw refusal;
    }
  }
}
