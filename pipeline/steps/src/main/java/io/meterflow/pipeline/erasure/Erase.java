package io.meterflow.pipeline.erasure;

import io.meterflow.daiad.Adapter;
import io.meterflow.engine.Md5;
import io.meterflow.engine.plan.GroupState;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Zones;
import io.meterflow.pipeline.Members;
import io.meterflow.pipeline.Root;
import io.meterflow.readings.members.MasterData;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.cluster.TableJobs;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.store.RemovalRows;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;

/** One erasure, under the locks of both datasets' tables. */
public final class Erase {
  /** What to erase: a serial, or else a user's key. */
  public record Request(Optional<String> serial, Optional<String> user, boolean dryRun) {
    private String describe() {
      return serial
          .map(name -> "the meter " + BadInputException.quote(name))
          .orElseGet(() -> "the user " + BadInputException.quote(user.orElseThrow()));
    }
  }

  private final Root root;
  private final Settings settings;
  private final Configuration conf;
  private final Console console;
  private final List<StoredData> datasets = new ArrayList<>();
  private final ErasureRecords records;

  private Erase(Root root, Settings settings, Configuration conf, Console console) {
    this.root = root;
    this.settings = settings;
    this.conf = conf;
    this.console = console;
    records = new ErasureRecords(root);
  }

  /** The settings are those of the workflow's runs. */
  public static void run(
      Request request, Root root, Settings given, Configuration cluster, Console console)
      throws IOException, InterruptedException {
    Configuration conf = TableJobs.conf(cluster, given, false);
    // Tables that are filled by hand have no member files under the root.
    MasterData files =
        root.fs().exists(root.members(Root.GROUPS))
            ? MasterData.read(Members.current(root).master(), Members.inUtf8(given), conf, console)
            : new MasterData(
                Optional.empty(),
                MemberFiles.users(Optional.empty(), given, conf, console),
                Optional.empty());
    Settings settings =
        Members.inUtf8(files.groups().map(groups -> Members.inZoneOf(groups, given)).orElse(given));
    try (Tables readings = Tables.open(conf, TableSettings.from(settings, Dataset.READINGS));
        Workspace workspace = Workspace.open(conf, settings, console)) {
      readings.require(
          readings.settings().store(), "Run a day first, or give the table names of the workflow.");
      Tables forecasts = readings.settings().partner(settings).map(readings::sibling).orElse(null);
      try (TableRun first = TableRun.start(readings, workspace, "an erasure", settings, console);
          TableRun second =
              forecasts != null && Adapter.hasReadings(forecasts)
                  ? TableRun.start(forecasts, workspace, "an erasure", settings, console)
                  : null) {
        Erase erase = new Erase(root, settings, conf, console);
        for (TableRun locked : second == null ? List.of(first) : List.of(first, second)) {
          erase.datasets.add(new StoredData(locked));
        }
        Optional<ZoneId> stored =
            erase.datasets.get(0).ownGroups().stream()
                .map(GroupState::zone)
                .min(Comparator.comparing(ZoneId::getId));
        erase.erase(request, files, files.zone(settings).or(() -> stored).orElse(Zones.UTC));
      }
    }
  }

  private void erase(Request request, MasterData files, ZoneId zone)
      throws IOException, InterruptedException {
    Optional<ErasureRecords.Journal> unfinished = records.journal();
    if (unfinished.isPresent() && !unfinished.get().asked().equals(request.describe())) {
      throw new BadInputException(
          "The erasure of "
              + unfinished.get().asked()
              + " has not finished. Run that one again first.");
    }
    ErasureRecords.Journal journal =
        unfinished.isPresent() ? unfinished.get() : plan(request, files, zone);
    if (!request.dryRun) {
      root.create();
      records.begin(journal);
    }
    console.print((request.dryRun ? "Would erase " : "Erasing ") + request.describe() + ":");
    for (Subject.Point point : journal.subject().points()) {
      console.print(
          "  the supply point "
              + BadInputException.quote(point.name())
              + (point.isWhole()
                  ? ", with its serial and all of its days"
                  : ", on " + shown(point.days())));
    }
    for (StoredData data : datasets) {
      RemovalRows.Erasure erasure = journal.erasures().get(data.dataset());
      if (erasure != null) {
        new TableErasure(data, journal.subject())
            .run(erasure, request.dryRun)
            .forEach(line -> console.print("  " + line));
      }
    }
    new FileErasure(root, journal.subject(), settings, conf)
        .run(journal.landingFolders(), request.dryRun)
        .forEach(line -> console.print("  " + line));
    if (!request.dryRun) {
      records.finish(journal);
      console.print("Done. The groups' sums are as they were.");
    }
    console.print(
        "Out of its reach are backups, HDFS's snapshots, copies that others have taken, and the"
            + " logs of YARN, Oozie and this machine. HBase frees the deleted cells at each table's"
            + " next major compaction.");
  }

  private static String shown(DaySet days) {
    return days.isEmpty()
        ? "no day"
        : days.toString()
            .replace(LocalDate.ofEpochDay(DaySet.FIRST).toString(), "its first day")
            .replace(LocalDate.ofEpochDay(DaySet.LAST).toString(), "its last");
  }

  private ErasureRecords.Journal plan(Request request, MasterData files, ZoneId zone)
      throws IOException, InterruptedException {
    SubjectFinder finder = new SubjectFinder(datasets, files, zone);
    Subject subject =
        request.serial.isPresent()
            ? finder.ofSerial(request.serial.get())
            : finder.ofUser(request.user.orElseThrow());
    requireUpToDate();
    List<String> landingFolders = new FileErasure(root, subject, settings, conf).landingFolders();
    new MemberFileErasure(root, subject, settings, conf).edits();
    SecureRandom random = new SecureRandom();
    Md5 key =
        datasets
            .get(0)
            .cells
            .removals()
            .key()
            .orElseGet(() -> new Md5(random.nextLong(), random.nextLong()));
    String id = UUID.randomUUID().toString();
    Map<Dataset, RemovalRows.Erasure> erasures = new EnumMap<>(Dataset.class);
    for (StoredData data : datasets) {
      erasures.put(
          data.dataset(),
          new TableErasure(data, subject)
              .plan(
                  id,
                  key,
                  zone,
                  Optional.of(datasets.get(0)).filter(readings -> !readings.equals(data))));
    }
    return new ErasureRecords.Journal(request.describe(), subject, landingFolders, erasures);
  }

  /** What stays of the subject must be what the rows have of it. */
  private void requireUpToDate() throws IOException {
    for (StoredData data : datasets) {
      long latest = data.store.commits().latest();
      boolean aggregated =
          data.ownGroups().isEmpty()
              || data.ownGroups().stream()
                  .anyMatch(
                      group ->
                          group.progress().version().own() == latest
                              && group.progress().due().isEmpty());
      if (!aggregated || root.receipts(data.dataset()).anyPending()) {
        throw new BadInputException(
            "Some "
                + data.dataset().label()
                + " have not been aggregated yet. Run the latest day with 'meterflow run' or"
                + " 'aggregate', and then erase. Nothing was erased.");
      }
    }
  }
}
