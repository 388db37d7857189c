package io.meterflow.usage;

import static java.util.Objects.requireNonNull;

import io.meterflow.fleet.Fleet;
import io.meterflow.fleet.FleetRun;
import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Users;
import io.meterflow.meters.spreading.Holidays;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.results.Column;
import io.meterflow.results.Report;
import io.meterflow.results.ResultFormat;
import io.meterflow.runtime.Background;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Stopwatch;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.OutputKind;
import io.meterflow.runtime.output.Rows;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.usage.billing.BillingCalendar;
import io.meterflow.usage.billing.Cycles;
import io.meterflow.usage.billing.Tariff;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** One run of the usage job. */
public final class Usage {
  private final UsageRequest request;
  private final Configuration conf;
  private final Console console;
  private final FleetRun fleetRun;
  private final Optional<String> tariffFile;
  private final Optional<String> periodsFile;
  private final Stopwatch stopwatch = new Stopwatch();

  private Usage(UsageRequest request, Configuration conf, Console console) throws IOException {
    this.request = request;
    this.conf = conf;
    this.console = console;
    fleetRun = new FleetRun(request.readings(), request.master(), request.settings(), conf);
    tariffFile = fleetRun.input(request.tariff());
    periodsFile = fleetRun.input(request.periods());
  }

  /** Throws now what a run with some settings would throw later. */
  public static void check(Settings settings) {
    Cycles.from(settings);
    BillingCalendar.peakMinutes(settings);
  }

  /** Returns the number of rows of usage. */
  public static long run(UsageRequest request, Configuration conf, Console console)
      throws IOException, InterruptedException {
    check(request.settings());
    return new Usage(request, conf, console).run();
  }

  private long run() throws IOException, InterruptedException {
    List<String> further = Stream.of(tariffFile, periodsFile).flatMap(Optional::stream).toList();
    return fleetRun.publish(OutputKind.USAGE, request.out(), further, console, this::write);
  }

  private UsagePlan plan(Fleet fleet) throws IOException {
    Settings settings = request.settings();
    Holidays holidays = fleet.rules().holidays();
    Map<Integer, DatedMembers> dated = fleet.dated();
    Users users = fleet.master().users();
    if (!users.contested().isEmpty()) {
      throw new BadInputException(
          "The users file gives several users, and no days, to "
              + Words.some(
                  users.contested().stream().map(BadInputException::quote).toList(),
                  users.contested().size(),
                  3)
              + ", so it is not known whom to bill. Remove the former user's line, or give the file"
              + " a header and each user's days in the columns from and to.");
    }
    return new UsagePlan(
        request.days(),
        settings,
        tariffFile.isPresent()
            ? TariffFile.read(tariffFile.get(), !holidays.days().isEmpty(), settings, conf)
            : Tariff.NONE,
        holidays,
        periodsFile.isPresent()
            ? Optional.of(PeriodsFile.read(periodsFile.get(), settings, conf))
            : Optional.empty(),
        users.dated().stream().collect(Collectors.toMap(serial -> serial, users::timeline)),
        dated,
        fleet.master().groups().isPresent());
  }

  private long write(Fleet fleet, Workspace workspace, OutputFolder folder)
      throws IOException, InterruptedException {
    UsagePlan plan = plan(fleet);
    Membership groups = fleet.master().membership(fleet.zone()).withFormerMembers(plan.dated());
    stopwatch.lap("prepare");
    Fleet.Done done =
        fleet.forEachPoint(
            "usage",
            UsageTask.Opener.class,
            job -> {
              UsagePlan.CACHED.attach(workspace, job, plan);
              MemberFiles.MEMBERSHIP.attach(workspace, job, groups);
              workspace.addCode(job, List.of(Column.class));
            });
    stopwatch.lap("read");
    ResultFormat format = request.format();
    String peaksName = format.fileName("peaks");
    Background<Long> peaks =
        Background.start(
            () ->
                plan.hasGroups()
                    ? GroupLoads.Peaks.write(
                        plan,
                        groups.groups(),
                        fleet.zone(),
                        done.output(),
                        folder.draft(peaksName),
                        format,
                        workspace.conf())
                    : 0L);
    Map<String, Long> written = new LinkedHashMap<>();
    List<String> summary;
    long peakRows;
    try (Rows rows = UsageRows.create(format, folder, conf)) {
      summary = new ArrayList<>(fleet.report(folder));
      new UsageRows(plan, fleet.master().users(), fleet.zone(), done.rules().unit(), rows)
          .write(workspace.conf(), done.output(), console);
      written.put(format.fileName("usage"), rows.rows());
    } finally {
      // After a failure too, or it would write into a draft that has been removed.
      peakRows = peaks.await();
    }
    long usageRows = requireNonNull(written.get(format.fileName("usage")));
    if (plan.hasGroups()) {
      written.put(peaksName, peakRows);
    }
    if (usageRows == 0) {
      console.warn(
          "No period has any readings"
              + (request.days().equals(DayRange.ALWAYS) ? "" : " in " + request.days())
              + ", so the files have no rows.");
    }
    stopwatch.lap("write");
    publish(fleet.zone(), written, summary, folder);
    return usageRows;
  }

  private void publish(
      ZoneId zone, Map<String, Long> written, List<String> summary, OutputFolder folder)
      throws IOException {
    Map<String, String> given = request.settings().given();
    given.put("meterflow.zone", zone.getId());
    if (!request.days().equals(DayRange.ALWAYS)) {
      given.put("from", request.days().first().toString());
      given.put("to", request.days().last().toString());
    }
    Report report = new Report(written, console.warnings(), given, stopwatch.laps());
    report.writeJson(folder, json -> {});
    folder.publish();
    summary.add("The periods are of days in " + zone + ".");
    summary.add(report.listFiles(folder.target()));
    console.print(String.join("\n", summary));
  }
}
