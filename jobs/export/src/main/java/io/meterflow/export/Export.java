package io.meterflow.export;

import static java.util.Objects.requireNonNull;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.Group;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Users;
import io.meterflow.readings.members.MasterFiles;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.results.Report;
import io.meterflow.results.ResultFile;
import io.meterflow.results.ResultSettings;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Stopwatch;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.OutputKind;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.aggregates.AggregateKeys;
import io.meterflow.tables.aggregates.AggregateReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** One export: it checks what it was given, copies the rows, and publishes the folder. */
public final class Export {
  private final ExportRequest request;
  private final Configuration conf;
  private final Console console;
  private final TableSettings tables;
  private final ResultSettings settings;
  private final Stopwatch stopwatch = new Stopwatch();

  private final Membership membership;
  private final ExportFiles files;
  private final Path out;

  private final List<String> notes = new ArrayList<>();
  private AggregateReader.GroupVisitor observer = AggregateReader.GroupVisitor.NONE;
  private int groupsWithRows;
  private long singlePrecisionRows;
  private boolean provisional;

  /** The groups and users of a request. Several exports can share them. */
  public record Members(Membership groups, Users users, Map<Integer, DatedMembers> dated) {
    public static Members read(
        String groups,
        Optional<String> users,
        Settings settings,
        Configuration conf,
        Console console)
        throws IOException {
      Places places = new Places(conf, settings);
      Optional<String> named = ResultSettings.from(settings).usersFile(users);
      Membership membership = MemberFiles.groups(places.input(groups), settings, conf, console);
      Users known = MemberFiles.users(places.input(named), settings, conf, console);
      return new Members(membership, known, DatedMembers.of(membership, known));
    }
  }

  public Export(ExportRequest request, Members members, Configuration conf, Console console)
      throws IOException {
    this.request = request;
    this.conf = conf;
    this.console = console;
    tables = TableSettings.from(request.settings(), request.dataset());
    settings = ResultSettings.from(request.settings());
    Places places = new Places(conf, request.settings());
    String groupsFile = places.input(request.groups());
    membership = members.groups();

    out = UserPaths.resolve(places.output(request.out(), List.of(groupsFile)), conf);
    files = new ExportFiles(request, members, conf, console);
    for (String typed : request.ingestReports()) {
      files.page().addRejections(ingestReport(UserPaths.resolve(places.input(typed), conf)), conf);
    }
    for (FileStatus file : InputPaths.expand(places.inputs(request.bands()), conf)) {
      files.page().addBands(file.getPath(), conf);
    }
  }

  static void run(ExportRequest request, Configuration conf, Console console)
      throws IOException, InterruptedException {
    Members members =
        Members.read(request.groups(), request.users(), request.settings(), conf, console);
    new Export(request, members, conf, console).export();
  }

  private Path ingestReport(Path folder) throws IOException {
    if (!folder.getFileSystem(conf).exists(new Path(folder, "_SUCCESS"))) {
      throw new BadInputException(
          "There is no ingest report in "
              + UserPaths.show(folder)
              + ". Give --ingest-report a folder that 'meterflow ingest --report' wrote.");
    }
    return folder;
  }

  private void export() throws IOException, InterruptedException {
    Places places = new Places(conf, request.settings());
    List<FileStatus> inputs =
        InputPaths.expand(
            new MasterFiles(
                    Optional.of(request.groups()),
                    settings.usersFile(request.users()),
                    Optional.empty(),
                    request.holidays())
                .in(places)
                .paths(),
            conf);
    try (Tables hbase = Tables.open(conf, tables);
        OutputFolder folder = OutputFolder.open(OutputKind.EXPORT, out, inputs, conf)) {
      writeResults(hbase, new MeterExport(), folder);
      publish(folder, json -> {});
    }
  }

  /** Shows the rows of aggregates to a visitor too, as they are written. */
  public void observe(AggregateReader.GroupVisitor visitor) {
    observer = visitor;
  }

  /** Writes every file but the report and the summary. Returns the number of aggregates. */
  public long writeResults(Tables hbase, MeterExport meters, OutputFolder folder)
      throws IOException, InterruptedException {
    List<Group> groups = membership.groups();
    StoredErrors errors = new StoredErrors(hbase, request);
    StoredRows stored;
    try (AggregateReader reader = new AggregateReader(hbase, request.days())) {
      stopwatch.lap("prepare");
      stored = files.writeGroups(request.dataset(), reader, errors, observer, folder);
    }
    StoredRows.addEarlier(hbase, groups, request.days(), files.page().groups().excerpts());
    groupsWithRows = stored.groupsWithRows();
    singlePrecisionRows = stored.singlePrecision();
    files.writeAlerts(hbase, meters, folder);
    if (meters.isOpen()) {
      provisional = stored.isProvisional(meters::horizon);
      files.writeMeterTotals(meters, folder);
    } else if (request.dataset() == Dataset.READINGS) {
      notes.add("  No leaks, gaps or alerts: they " + ExportFiles.needOfAggregation(tables));
    }
    UnwrittenDays.warn(
        hbase,
        groups.stream().map(group -> AggregateKeys.of(group).digest()).toList(),
        request.days(),
        console);
    errors.warnIfOutdated(groups, console);
    stopwatch.lap("write");
    return requireNonNull(
        files.rows().get(ResultFile.AGGREGATES.fileName(request.dataset(), request.format())));
  }

  /** Adds the forecasts' own aggregates and rankings to an export of readings. */
  public void addForecasts(Tables forecasts, OutputFolder folder) throws IOException {
    try (AggregateReader reader = new AggregateReader(forecasts, request.days())) {
      files.writeGroups(Dataset.FORECASTS, reader, null, observer, folder);
    }
    stopwatch.lap("forecasts");
  }

  /** Whether a day waits for readings that the next delivery usually brings. */
  public boolean isProvisional() {
    return provisional;
  }

  /** Adds the report and the summary, with some more fields, and puts the folder in place. */
  public void publish(OutputFolder folder, Report.OwnFields more) throws IOException {
    int groups = membership.groups().size();
    int empty = groups - groupsWithRows;
    if (empty == groups) {
      console.warn(
          tables.aggregates()
              + " has no row of these groups in the years of "
              + request.days()
              + ", so the files have no rows.");
    }
    files.page().write(folder, request.format(), console.warnings());
    Map<String, String> given = request.settings().given();
    given.put("from", request.days().first().toString());
    given.put("to", request.days().last().toString());
    Report report = new Report(files.rows(), console.warnings(), given, stopwatch.laps());
    report.writeJson(
        folder,
        json -> {
          more.write(json);
          json.writeStringField("table", tables.aggregates().getNameAsString());
          json.writeBooleanField("provisional", provisional);
          json.writeNumberField("groups", groups);
          json.writeNumberField("groups_with_no_rows", empty);
          json.writeNumberField("single_precision_rows", singlePrecisionRows);
        });
    folder.publish();
    console.print(
        "Exported "
            + Words.counted(groups, "group")
            + " for "
            + request.days()
            + " from "
            + tables.aggregates()
            + ".");
    if (empty > 0) {
      console.print("  " + Words.counted(empty, "group") + " with no rows");
    }
    if (singlePrecisionRows > 0) {
      console.print(
          "  "
              + Words.counted(singlePrecisionRows, "row")
              + " of DAIAD's own job, good to 7 digits");
    }
    if (provisional) {
      console.print(
          "  Provisional: the last day's last readings have not arrived, and are estimated as"
              + " missing");
    }
    notes.forEach(console::print);
    console.print(report.describe(folder.target()));
  }
}
