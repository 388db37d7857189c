package io.meterflow.pipeline.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.export.Export;
import io.meterflow.export.ExportFiles;
import io.meterflow.export.ExportRequest;
import io.meterflow.export.MeterExport;
import io.meterflow.forecast.Forecast;
import io.meterflow.ingest.Receipt;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.pipeline.DayFigures;
import io.meterflow.pipeline.Members;
import io.meterflow.pipeline.PipelineSettings;
import io.meterflow.pipeline.Root;
import io.meterflow.results.ResultFormat;
import io.meterflow.results.ResultSettings;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.OutputKind;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.Tables;
import io.meterflow.tables.store.Store;
import io.meterflow.tables.store.ZoneDays;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/** Writes days' exports from tables whose locks are held. */
final class DayExport {
  private static final List<String> LISTINGS = List.of("rejected.csv", "set-aside.csv");

  /** The SQL tables hold the rows of an export in memory, so one has only about so many. */
  private static final int MOST_ROWS = 200_000;

  private static final int ROWS_PER_DAY = 25;
  private static final int MOST_DAYS = 92;

  record Published(long rows, int revision, DayFigures figures) {}

  private final CurrentRun run;
  private final List<TableRun> locked;
  private final LatestReceipts receipts;
  private final Members memberFiles;
  private final Export.Members members;
  private final List<String> warningsOfMembers;

  /** The days of which the tables have, or have had, any sign. */
  private final DaySet known = new DaySet();

  private final DaySet passedOn = new DaySet();
  private final MeterExport meters = new MeterExport();

  DayExport(CurrentRun run, List<TableRun> locked) throws IOException {
    this.run = run;
    this.locked = locked;
    receipts = new LatestReceipts(run.root());
    memberFiles = run.folder().members();
    Console console = run.console().anew();
    members =
        Export.Members.read(
            memberFiles.groups(),
            memberFiles.find(Root.USERS),
            run.settings(),
            run.conf(),
            console);
    warningsOfMembers = console.warnings();
    for (TableRun tables : locked) {
      ZoneDays days = new ZoneDays(Store.open(tables.tables()));
      for (ZoneId zone : zones()) {
        known.addAll(days.known(zone));
      }
    }
  }

  SortedSet<ZoneId> zones() {
    return members.groups().groups().stream()
        .map(Group::zone)
        .collect(Collectors.toCollection(() -> new TreeSet<>(Comparator.comparing(ZoneId::getId))));
  }

  /**
   * Gives the SQL tables a day that has no export, with the days like it that follow in its month.
   * It does nothing for a day that came with an earlier one.
   */
  void passOn(int day, DaySet alike, CurrentResults current)
      throws IOException, InterruptedException {
    if (passedOn.contains(day)) {
      return;
    }
    DayRange days = alike.and(DaySet.of(day, day + MOST_DAYS - 1)).ranges().get(0);
    passedOn.addAll(DaySet.of(days));
    Tables main = locked.get(0).tables();
    int last = days.lastBucket(Granularity.DAY);
    int most = daysThatFit();
    for (int first = day; first <= last; first += most) {
      DayRange some = DayRange.of(first, Math.min(last, first + most - 1));
      try (OutputFolder draft = unpublished()) {
        files(some, draft).writeTotals(main, meters, draft);
        current.takeTotals(draft.draft(Root.FLAG).getParent(), some);
      }
    }
    // Alerts are few, and take a pass over every member's readings however short the time is.
    try (OutputFolder draft = unpublished()) {
      files(days, draft).writeAlerts(main, meters, draft);
      current.takeAlerts(draft.draft(Root.FLAG).getParent(), days);
    }
  }

  private int daysThatFit() {
    boolean meterDays = ResultSettings.from(run.settings()).meterFiles().contains(Granularity.DAY);
    int rowsPerDay =
        ROWS_PER_DAY * members.groups().groups().size()
            + (meterDays ? members.groups().serials().size() : 0);
    return Math.max(1, MOST_ROWS / rowsPerDay);
  }

  private OutputFolder unpublished() throws IOException {
    return OutputFolder.open(
        OutputKind.EXPORT, run.root().state("unpublished"), locked.get(0).tables().conf());
  }

  private ExportFiles files(DayRange days, OutputFolder draft) throws IOException {
    Tables main = locked.get(0).tables();
    return new ExportFiles(
        request(main.settings().dataset(), days, draft.target(), List.of()),
        members,
        main.conf(),
        run.console().anew());
  }

  /** Publishes a day's export, if it has changed. The last of a run lists what that restated. */
  Published write(LocalDate day, CurrentResults current, boolean last)
      throws IOException, InterruptedException {
    List<Path> reports = new ArrayList<>();
    for (Dataset dataset : Dataset.ALL) {
      Optional<Receipt> receipt = receipts.find(dataset, day);
      if (receipt.isPresent()) {
        reports.addAll(receipt.get().reports());
      }
    }
    // An export's summary and report list the warnings of its console.
    Console console = run.console().anew();
    warningsOfMembers.forEach(console::warn);
    Tables main = locked.get(0).tables();
    Configuration conf = main.conf();
    Export export =
        new Export(
            request(
                main.settings().dataset(), new DayRange(day, day), run.root().export(day), reports),
            members,
            conf,
            console);

    try (OutputFolder folder = OutputFolder.open(OutputKind.EXPORT, run.root().export(day), conf)) {
      DayDigest ownRows = new DayDigest();
      export.observe(ownRows);
      long rows = export.writeResults(main, meters, folder);
      if (locked.size() > 1) {
        export.addForecasts(locked.get(1).tables(), folder);
      }
      for (String listing : LISTINGS) {
        join(listing, reports, folder);
      }
      EarlierExport earlier = EarlierExport.of(run, day);
      if (ownRows.isEmpty() && !known.contains((int) day.toEpochDay()) && earlier.showsReadings()) {
        throw new BadInputException(
            main.settings().store()
                + " has never had readings of "
                + day
                + ", so its export is kept. Stage the day's files again, or deploy with the tables"
                + " that have them. To publish it empty, remove "
                + folder.target()
                + ".");
      }
      Path draft = folder.draft(Root.FLAG).getParent();
      current.takeTotals(draft, new DayRange(day, day));
      current.takeAlerts(draft, new DayRange(day, day));
      Changes restated = last ? current.restated() : new Changes();
      ResultFormat format = PipelineSettings.exportFormat(run.settings());
      DayFigures figures = DayFigures.of(draft, format, conf).withChanges(restated.size());
      String digest = ownRows.finish();
      // A day that was not asked for keeps its week, month and year as they stood, unless it has
      // changed itself.
      boolean byDigest = !run.days().contains(day) && earlier.hasDigest(digest);
      if (restated.size() == 0
          && earlier.isProvisional() == export.isProvisional()
          && earlier.equalsDraft(folder, name -> !byDigest || LISTINGS.contains(name))) {
        run.console()
            .print(
                "The export of " + day + " is unchanged, at revision " + earlier.revision() + ".");
        return new Published(
            rows,
            earlier.revision(),
            figures.withChanges(earlier.summary().path(EarlierExport.RESTATED).asLong()));
      }
      if (earlier.revision() > 0 || restated.size() > 0) {
        Changes changes = EarlierExport.changes(folder.target(), draft, current::causeOf, conf);
        changes.addAll(restated);
        changes.write(folder.draft(Changes.NAME), conf);
      }
      for (TableRun tables : locked) {
        tables.lock().check();
      }
      export.publish(
          folder,
          json -> {
            json.writeNumberField(EarlierExport.REVISION, earlier.revision() + 1);
            json.writeStringField(EarlierExport.DAY_DIGEST, digest);
            json.writeNumberField(EarlierExport.RESTATED, restated.size());
          });
      if (last) {
        current.listed();
      }
      return new Published(rows, earlier.revision() + 1, figures);
    }
  }

  private ExportRequest request(Dataset dataset, DayRange days, Path out, List<Path> reports)
      throws IOException {
    Path bands =
        new Path(run.root().forecasts(days.first()), ResultFormat.CSV.fileName(Forecast.OF_GROUPS));
    return new ExportRequest(
        dataset,
        memberFiles.groups(),
        memberFiles.find(Root.USERS),
        Optional.empty(),
        days,
        out.toString(),
        PipelineSettings.exportFormat(run.settings()),
        PipelineSettings.require(dataset, run.settings()),
        reports.stream().map(Path::toString).toList(),
        run.root().fs().exists(bands) ? List.of(bands.toString()) : List.of());
  }

  /** Puts the reports' files of one name end to end, under one header. */
  private void join(String name, List<Path> reports, OutputFolder folder) throws IOException {
    FileSystem fs = run.root().fs();
    List<Path> parts = new ArrayList<>();
    for (Path report : reports) {
      parts.addAll(
          List.of(FileUtil.stat2Paths(fs.listStatus(report, file -> file.getName().equals(name)))));
    }
    if (parts.isEmpty()) {
      return;
    }
    try (Writer out = new OutputStreamWriter(folder.create(name), UTF_8)) {
      for (Path part : parts) {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(fs.open(part), UTF_8))) {
          String header = in.readLine();
          out.write(part.equals(parts.get(0)) ? header + "\n" : "");
          in.transferTo(out);
        }
      }
    }
  }
}
