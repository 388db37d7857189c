package io.meterflow.forecast;

import static java.util.Objects.requireNonNull;

import io.meterflow.fleet.Fleet;
import io.meterflow.fleet.FleetRun;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Unit;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.results.Column;
import io.meterflow.results.Report;
import io.meterflow.runtime.Background;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Stopwatch;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.OutputKind;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** One run of the forecast job. */
public final class Forecast {
  /** The names of its files for meters and for groups, without their extension. */
  public static final String OF_METERS = MeterForecasts.FORECASTS;

  public static final String OF_GROUPS = GroupForecasts.FORECASTS;

  /** The rows of forecasts that it wrote, and their unit. */
  public record Made(long rows, Optional<Unit> unit) {}

  private final ForecastRequest request;
  private final Workspace workspace;
  private final OutputFolder folder;
  private final Console console;
  private final Stopwatch stopwatch;

  private Forecast(
      ForecastRequest request,
      Workspace workspace,
      OutputFolder folder,
      Console console,
      Stopwatch stopwatch) {
    this.stopwatch = stopwatch;
    this.request = request;
    this.workspace = workspace;
    this.folder = folder;
    this.console = console;
  }

  public static Made run(ForecastRequest request, Configuration conf, Console console)
      throws IOException, InterruptedException {
    ForecastRequest.days(request.settings());
    Stopwatch stopwatch = new Stopwatch();
    FleetRun run = new FleetRun(request.readings(), request.master(), request.settings(), conf);
    return run.publish(
        OutputKind.FORECASTS,
        request.out(),
        List.of(),
        console,
        (fleet, workspace, folder) ->
            new Forecast(request, workspace, folder, console, stopwatch).write(fleet));
  }

  private Made write(Fleet fleet) throws IOException, InterruptedException {
    ForecastPlan plan =
        new ForecastPlan(
            request.from().stream().mapToInt(day -> (int) day.toEpochDay()).findAny(),
            ForecastRequest.days(request.settings()),
            request.leftOut(),
            request.backtestWeeks(),
            fleet.rules().holidays(),
            fleet.dated());
    Membership groups = fleet.master().membership(fleet.zone()).withFormerMembers(plan.dated());
    stopwatch.lap("prepare");
    Fleet.Done done =
        fleet.forEachPoint(
            "forecast",
            ForecastTask.Opener.class,
            job -> {
              ForecastPlan.CACHED.attach(workspace, job, plan);
              MemberFiles.MEMBERSHIP.attach(workspace, job, groups);
              workspace.addCode(job, List.of(Column.class));
            });
    stopwatch.lap("read");
    int first = MeterForecasts.firstDay(workspace.conf(), done.output());
    if (!DayRange.PLAUSIBLE.contains(LocalDate.ofEpochDay(first))) {
      throw new BadInputException("There are no readings to forecast from.");
    }
    Results results =
        new Results(
            plan, first, fleet.zone(), done.output(), folder, request.format(), workspace.conf());
    Background<Map<String, Long>> ofGroups =
        Background.start(new GroupForecasts(results, groups.groups())::write);
    Map<String, Long> written = new LinkedHashMap<>();
    List<String> summary = new ArrayList<>();
    try {
      summary.addAll(fleet.report(folder));
      written.putAll(MeterForecasts.write(results));
    } finally {
      // After a failure too, or it would write into a draft that has been removed.
      written.putAll(ofGroups.await());
    }
    stopwatch.lap("write");
    Made made =
        new Made(
            requireNonNull(written.get(request.format().fileName(OF_METERS))), done.rules().unit());
    publish(results, made, written, summary);
    return made;
  }

  private void publish(Results results, Made made, Map<String, Long> written, List<String> summary)
      throws IOException {
    DayRange days = DayRange.of(results.firstDay(), results.firstDay() + results.plan().days() - 1);
    String reasons = request.format().fileName(MeterForecasts.NO_FORECAST);
    long without = requireNonNull(written.get(reasons));
    if (without > 0) {
      console.warn(
          "There is no forecast for %s, nor a share in any group's. %s says why."
              .formatted(Words.counted(without, "meter"), reasons));
    } else if (made.rows == 0 && !results.stretches().isEmpty()) {
      console.warn(
          "No meter has readings in the weeks before "
              + days.first()
              + ", so the files have no rows.");
    }
    Map<String, String> given = request.settings().given();
    given.put("meterflow.zone", results.zone().getId());
    Report report = new Report(written, console.warnings(), given, stopwatch.laps());
    report.writeJson(
        folder,
        json -> {
          json.writeStringField("from", days.first().toString());
          json.writeStringField("to", days.last().toString());
          json.writeStringField("unit", Unit.symbolOf(made.unit));
        });
    folder.publish();
    summary.add(
        "Forecast %s in %s%s."
            .formatted(days, results.zone(), made.unit.map(unit -> ", in " + unit).orElse("")));
    summary.add(report.listFiles(folder.target()));
    console.print(String.join("\n", summary));
  }
}
