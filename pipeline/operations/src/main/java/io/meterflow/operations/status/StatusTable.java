package io.meterflow.operations.status;

import static java.util.stream.Collectors.joining;

import io.meterflow.pipeline.DayFigures;
import io.meterflow.pipeline.DayRecord;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.settings.Parsers;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Days as a table for people. */
public final class StatusTable {
  private static final String ROW = "%-10s  %-10s  %8s  %13s  %11s  %8s  %7s  %s";

  private StatusTable() {}

  public static String format(List<DayStatus> days) {
    return Stream.concat(
            Stream.of(
                ROW.formatted(
                    "day", "state", "duration", "readings", "rows", "revision", "changes", "note")),
            days.stream().map(StatusTable::row))
        .map(String::stripTrailing)
        .collect(joining("\n"));
  }

  private static String row(DayStatus day) {
    Optional<DayRecord> done = day.record().filter(DayRecord::published);
    return ROW.formatted(
        day.day(),
        Parsers.spelling(day.state()),
        day.duration().map(time -> Words.number(time.toSeconds()) + " s").orElse(""),
        done.map(DayRecord::readings).filter(count -> count > 0).map(Words::number).orElse(""),
        done.map(record -> Words.number(record.rows())).orElse(""),
        day.record()
            .map(DayRecord::revision)
            .filter(revision -> revision > 0)
            .map(String::valueOf)
            .orElse(""),
        done.flatMap(DayRecord::figures)
            .map(DayFigures::changes)
            .filter(count -> count > 0)
            .map(Words::number)
            .orElse(""),
        day.noteInOneLine());
  }
}
