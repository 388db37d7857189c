package io.meterflow.operations.status;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.meterflow.pipeline.DayFigures;
import io.meterflow.pipeline.DayRecord;
import io.meterflow.pipeline.Workflow;
import io.meterflow.runtime.settings.Parsers;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The days of workflows, for programs that watch them. */
public final class Monitoring {
  private static final String PREFIX = "meterflow_";

  /** A figure of a day that was published. */
  private record Figure(String name, String help, Function<DayRecord, Optional<Number>> value) {}

  private static final List<Figure> FIGURES =
      List.of(
          new Figure(
              "duration_seconds",
              "How long the run took",
              day ->
                  Optional.of(Duration.between(day.started(), day.finished()).toMillis() / 1000.0)),
          new Figure(
              "readings", "The readings that were delivered", day -> Optional.of(day.readings())),
          new Figure("rows", "The rows of the export's main file", day -> Optional.of(day.rows())),
          new Figure("revision", "The revision of the export", day -> Optional.of(day.revision())),
          new Figure(
              "completeness",
              "The share of the largest group's members that have a total",
              day -> day.figures().map(DayFigures::completeness)),
          new Figure(
              "estimated_share",
              "The share of that group's total that is estimated",
              day -> day.figures().map(DayFigures::estimated)),
          new Figure(
              "open_alerts",
              "The alerts that were open at the day's end",
              day -> day.figures().map(DayFigures::openAlerts)),
          new Figure(
              "changes",
              "The totals of earlier days and months that the run changed",
              day -> day.figures().map(DayFigures::changes)));

  private Monitoring() {}

  private static Optional<DayStatus> last(List<DayStatus> days, Predicate<DayStatus.State> wanted) {
    return days.stream()
        .filter(day -> wanted.test(day.state()))
        .max(Comparator.comparing(DayStatus::day));
  }

  public static String json(Workflow workflow, List<DayStatus> days) {
    ObjectNode all = JsonNodeFactory.instance.objectNode().put("workflow", workflow.label());
    all.put(
        "last_good_day",
        last(days, DayStatus.State.DONE::equals).map(day -> day.day().toString()).orElse(null));
    ArrayNode list = all.putArray("days");
    for (DayStatus day : days) {
      ObjectNode own =
          list.addObject()
              .put("day", day.day().toString())
              .put("state", Parsers.spelling(day.state()));
      for (Figure figure : FIGURES) {
        own.putPOJO(
            figure.name,
            day.record().filter(DayRecord::published).flatMap(figure.value).orElse(null));
      }
      own.put("note", day.note());
    }
    return all.toPrettyString();
  }

  /** In the text format that Prometheus scrapes. Figures are those of the last published day. */
  public static String prometheus(
      Map<Workflow, List<DayStatus>> workflows,
      Function<List<DayStatus>, List<DayStatus>> alarming) {
    StringBuilder out = new StringBuilder();
    gauge(
        out,
        "last_good_day_timestamp_seconds",
        "The last day that is done, as its midnight in UTC",
        workflows,
        days ->
            last(days, DayStatus.State.DONE::equals)
                .map(day -> day.day().atStartOfDay(ZoneOffset.UTC).toEpochSecond()));
    gauge(
        out,
        "bad_days",
        "The recent days that status --check complains of",
        workflows,
        days -> Optional.of(alarming.apply(days).size()));
    for (Figure figure : FIGURES) {
      gauge(
          out,
          figure.name,
          figure.help,
          workflows,
          days ->
              last(days, DayStatus.State::isPublished)
                  .flatMap(DayStatus::record)
                  .flatMap(figure.value));
    }
    return out.toString().stripTrailing();
  }

  private static void gauge(
      StringBuilder out,
      String name,
      String help,
      Map<Workflow, List<DayStatus>> workflows,
      Function<List<DayStatus>, Optional<Number>> value) {
    out.append("# HELP %s%s %s.\n# TYPE %1$s%2$s gauge\n".formatted(PREFIX, name, help));
    workflows.forEach(
        (workflow, days) ->
            value
                .apply(days)
                .ifPresent(
                    number ->
                        out.append(
                            "%s%s{workflow=\"%s\"} %s\n"
                                .formatted(PREFIX, name, workflow.label(), number))));
  }
}
