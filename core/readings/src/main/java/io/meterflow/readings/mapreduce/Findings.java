package io.meterflow.readings.mapreduce;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.Units;
import io.meterflow.readings.Count;
import io.meterflow.readings.Meaning;
import io.meterflow.readings.Tally;
import io.meterflow.readings.UnitWarnings;
import io.meterflow.readings.layout.Outcome;
import io.meterflow.readings.series.PieceId;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.NaturalOrder;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.output.CsvRows;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.PlainDecimal;
import io.meterflow.runtime.settings.Parsers;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;

/** What a finished job found in its input: the counts, and the lines and readings behind them. */
public final class Findings {
  private static final int EXAMPLES = 3;

  private final InputFiles input;
  private final Configuration conf;
  private final Path jobOutput;
  private final Tallies tallies;

  public Findings(InputFiles input, Configuration conf, Path jobOutput, Counters counters) {
    this.input = input;
    this.conf = conf;
    this.jobOutput = jobOutput;
    tallies = Tallies.from(counters);
  }

  public Tally tally(Dataset dataset) {
    return tallies.of(dataset);
  }

  /** Names the file and line of a piece's line. */
  public BiFunction<PieceId, Long, String> places() throws IOException {
    Map<PieceId, Long> before = LineNotes.linesBefore(conf, jobOutput);
    return (piece, line) ->
        input.layout(piece.file()).file().name()
            + ", line "
            + (requireNonNull(before.get(piece)) + line);
  }

  private long total(Count count) {
    return Dataset.ALL.stream().mapToLong(dataset -> tally(dataset).get(count)).sum();
  }

  /** Throws if the totals of this input could not be trusted. Returns the units of its values. */
  public Units check() throws IOException {
    double limit = input.inputSettings().maxRejectedShare();
    for (Dataset dataset : input.datasets()) {
      Tally tally = tally(dataset);
      long lines = tally.get(Count.READ) - tally.get(Count.BLANK);
      if (lines > 0 && (double) tally.get(Count.REJECTED) / lines > limit) {
        throw tooManyRejected(dataset, lines, limit);
      }
      Guesswork.check(tally, input.layouts(dataset));
    }
    if (total(Count.USED) + total(Count.SET_ASIDE) == 0 && limit < 1) {
      throw new BadInputException(
          "There are no readings in "
              + input.layout(0).file().name()
              + (input.files().size() > 1 ? " or the other files" : "")
              + (total(Count.PASSED_OVER) > 0
                  ? ": all of the values are of another quantity or supply than the run's. Check"
                      + " meterflow.unit and input.supply. Reactive energy is read only with"
                      + " meterflow.unit=kvarh."
                  : ": no line has a value. Check the delivery."));
    }
    Units units = Meaning.unitsOf(MeaningsMet.read(conf, jobOutput), input.inputSettings());
    UnitWarnings.refuseIfFarApart(total(Count.UNITS_ALIKE), total(Count.UNITS_FAR_APART), units);
    return units;
  }

  private BadInputException tooManyRejected(Dataset dataset, long lines, double limit)
      throws IOException {
    List<LineNotes.Note> first =
        first(note -> note.dataset() == dataset && note.outcome().isRejection());
    long rejected = tally(dataset).get(Count.REJECTED);
    return new BadInputException(
        Words.number(rejected)
            + " of "
            + Words.counted(lines, tally(dataset).unit())
            + " of "
            + dataset.label()
            + (rejected == 1 ? " was" : " were")
            + " rejected, more than the share of "
            + PlainDecimal.format(limit)
            + " that input.max-rejected-share allows. Nothing was written."
            + examples(first)
            + "\n"
            + first.get(0).outcome().remedy()
            + " To go on without these lines, raise input.max-rejected-share.");
  }

  private List<LineNotes.Note> first(Predicate<LineNotes.Note> wanted) throws IOException {
    List<LineNotes.Note> notes = new ArrayList<>();
    LineNotes.read(
        input,
        conf,
        jobOutput,
        note -> !wanted.test(note) || (notes.add(note) && notes.size() < EXAMPLES));
    return notes;
  }

  /**
   * Warns of lines that were moved or rejected. The advice says where all rejected lines are to be
   * found.
   */
  public void warn(Console console, String advice) throws IOException {
    if (total(Count.DISAGREEING_TOTALS) > 0) {
      console.warn(
          Words.counted(total(Count.DISAGREEING_TOTALS), "total")
              + " disagreed with the finer values of the same time: "
              + places(Outcome.DISAGREEING_TOTAL, Count.DISAGREEING_TOTALS)
              + ". The finer values count, unless the total is of a later file or update, or they"
              + " are estimates.");
    }
    if (total(Count.MOVED) > 0) {
      console.warn(
          "A clock change skipped the time of "
              + Words.counted(total(Count.MOVED), "reading")
              + ", which moved on by the gap: "
              + places(Outcome.READING, Count.MOVED)
              + ".");
    }
    if (total(Count.GUESSED_PASSES) > 0) {
      console.warn(
          "A clock change repeated an hour, and in "
              + Words.counted(total(Count.GUESSED_PASSES), "case")
              + " the input leaves open which of the two hours a value is of, so it may be missing"
              + " or counted twice: "
              + places(Outcome.GUESSED_PASS, Count.GUESSED_PASSES)
              + ". Times with an offset, such as 02:00+01:00, would settle it.");
    }
    SetAsideShares.warn(conf, jobOutput, console);
    if (total(Count.CORRECTED) > 0) {
      warnOfShellOrder(console);
    }
    if (total(Count.REJECTED) > 0) {
      console.warn(
          "Rejected "
              + Words.counted(
                  total(Count.REJECTED), total(Count.LINES) < total(Count.READ) ? "value" : "line")
              + "; "
              + advice
              + "."
              + examples(first(note -> note.outcome().isRejection())));
    }
  }

  private String places(Outcome outcome, Count count) throws IOException {
    List<String> places =
        first(note -> note.outcome() == outcome).stream().map(LineNotes.Note::place).toList();
    return Words.some(places, total(count), EXAMPLES);
  }

  /** A shell expands d*.csv to d10.csv d9.csv, which is hardly the order that the user means. */
  private void warnOfShellOrder(Console console) {
    for (int file = 1; file < input.files().size(); file++) {
      String before = input.layout(file - 1).file().name();
      String after = input.layout(file).file().name();
      if (input.dataset(file - 1) == input.dataset(file)
          && before.compareTo(after) < 0
          && NaturalOrder.compare(before, after) > 0) {
        console.warn(
            after
                + " was given after "
                + before
                + ", so it wins where they disagree. If a shell put them in that order, give the"
                + " folder instead, or the glob in quotes.");
        return;
      }
    }
  }

  /** A line of input may hold anything, a customer's name too. */
  private String shownText(LineNotes.Note note) {
    return input.settings().get("meterflow.export.names", Parsers::yesOrNo) ? note.text() : "";
  }

  private String examples(List<LineNotes.Note> notes) {
    return notes.stream()
        .map(
            note ->
                "\n  "
                    + note.place()
                    + ": "
                    + note.outcome().reason()
                    + ": "
                    + BadInputException.quote(shownText(note)))
        .collect(joining());
  }

  /** Warns, and writes rejected.csv and set-aside.csv if they have any rows. */
  public void report(OutputFolder folder, ZoneId zone, Console console) throws IOException {
    warn(console, "see rejected.csv");
    if (total(Count.REJECTED) > 0) {
      try (CsvRows rows =
          new CsvRows(folder.create("rejected.csv"))
              .header(List.of("file", "line", "reason", "text"))) {
        LineNotes.read(
            input,
            conf,
            jobOutput,
            note -> {
              if (note.outcome().isRejection()) {
                rows.text(
                        note.layout().file().name(),
                        Long.toString(note.line()),
                        note.outcome().reason(),
                        shownText(note))
                    .endRow();
              }
              return true;
            });
      }
    }
    if (total(Count.LISTED) > 0) {
      RegisterNotes.write(conf, jobOutput, zone, folder);
    }
  }
}
