package io.meterflow.pipeline;

import static java.util.Objects.requireNonNull;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.settings.Parsers;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The folder with a file for each day's record. */
public record DayRecords(Root root) {
  private static final String FORMAT = "1";

  private Path folder() {
    return root.state("days");
  }

  public NavigableSet<LocalDate> days() throws IOException {
    NavigableSet<LocalDate> days = new TreeSet<>();
    if (root.fs().exists(folder())) {
      for (FileStatus file : root.fs().listStatus(folder(), InputPaths::isVisible)) {
        days.add(LocalDate.parse(file.getPath().getName()));
      }
    }
    return days;
  }

  public Optional<DayRecord> find(LocalDate day) throws IOException {
    Path file = new Path(folder(), day.toString());
    Map<String, String> values = PropertyFiles.read(root.fs(), file);
    if (values.isEmpty()) {
      return Optional.empty();
    }
    if (!FORMAT.equals(values.get("format"))) {
      throw new BadInputException(
          file + " is not of format " + FORMAT + ". Use the version of Meterflow that wrote it.");
    }
    UnaryOperator<String> value = key -> requireNonNull(values.get(key), key);
    return Optional.of(
        new DayRecord(
            Parsers.choice(DayRecord.Outcome.class).apply(value.apply("state")),
            value.apply("run"),
            Instant.parse(value.apply("started")),
            Instant.parse(value.apply("finished")),
            Long.parseLong(value.apply("readings")),
            Long.parseLong(value.apply("rows")),
            Integer.parseInt(value.apply("revision")),
            value.apply("note"),
            DayFigures.in(values)));
  }

  public void put(LocalDate day, DayRecord record) throws IOException {
    Map<String, String> values =
        new HashMap<>(
            Map.of(
                "format", FORMAT,
                "state", Parsers.spelling(record.outcome()),
                "run", record.run(),
                "started", record.started().toString(),
                "finished", record.finished().toString(),
                "readings", Long.toString(record.readings()),
                "rows", Long.toString(record.rows()),
                "revision", Integer.toString(record.revision()),
                "note", record.note()));
    record.figures().ifPresent(figures -> figures.addTo(values));
    PropertyFiles.write(
        root.fs(), new Path(folder(), day.toString()), values, "How the day's latest run ended");
  }
}
