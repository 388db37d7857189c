package io.meterflow.readings.mapreduce;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.Series;
import io.meterflow.meters.pass.Line;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.validation.Finding;
import io.meterflow.meters.validation.Validated;
import io.meterflow.readings.Count;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Tally;
import io.meterflow.readings.members.LookAlikes;
import io.meterflow.readings.series.Reconciler;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.job.Engine;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** The reducer's end of {@link ReadingsInputFormat}: gives each meter's values. */
public final class MeterReader implements Closeable {
  /** The heap that a line can take once it is unpacked, sorted and totalled. */
  private static final int HEAP_PER_LINE = 200;

  private static final int MOST_BYTES_PER_LINE = 30;

  private final TaskAttemptContext task;
  private final InputFiles input;

  private final boolean lookAlikesAreMeant;
  private final long mostLines;
  private final SetAsideShares shares;
  private final LineNotes lineNotes;
  private final RegisterNotes registerNotes;
  private final Tallies tallies = new Tallies();
  private final List<Reconciler> reconcilers;

  public MeterReader(TaskAttemptContext task) {
    this.task = task;
    input = InputFiles.CACHED.load(task.getConfiguration());
    InputSettings settings = input.inputSettings();
    mostLines = Engine.taskHeapBytes(task.getConfiguration()) / HEAP_PER_LINE;

    lookAlikesAreMeant = LookAlikes.areMeant(input.settings());
    lineNotes = new LineNotes(task);
    registerNotes = new RegisterNotes(task);
    shares = new SetAsideShares(task);
    reconcilers =
        Dataset.ALL.stream()
            .map(dataset -> new Reconciler(settings, tallies.of(dataset), lineNotes))
            .toList();
  }

  /** Counts and lists what validation found at a point. */
  public void report(Dataset dataset, String point, MeterPass pass) {
    int values = 0;
    int setAside = 0;
    for (Line line : pass.lines()) {
      values += line.series().size();
      for (Validated.Note note : line.values().notes()) {
        count(dataset, note.finding());
        list(dataset, line.serial(), note);
        setAside += note.finding().setsAside() ? 1 : 0;
        values += note.finding() == Finding.NOT_FITTED ? 1 : 0;
      }
    }
    shares.add(point, values, setAside);
  }

  /** Tells a listener of every line of readings that is read from now on. */
  public void trace(Reconciler.Trace trace) {
    reconcilers.get(Dataset.READINGS.ordinal()).trace(trace);
  }

  /**
   * Hands over the channels of each dataset in which the meter has values. They are good until the
   * next call.
   */
  public void readAsGiven(
      String serial, Iterable<BytesWritable> packed, BiConsumer<Dataset, List<Series>> consumer) {
    if (!lookAlikesAreMeant) {
      LookAlikes.refuseRounded(serial);
    }
    if (!Reconciler.unpack(
        copy(serial, packed), file -> reconcilers.get(input.dataset(file).ordinal()), mostLines)) {
      throw tooLarge(serial);
    }
    for (Dataset dataset : Dataset.ALL) {
      Reconciler reconciler = reconcilers.get(dataset.ordinal());
      OptionalInt file = reconciler.firstFile();
      List<Series> channels = reconciler.finishMeter();
      if (!channels.isEmpty()) {
        Tally tally = tallies.of(dataset);
        for (Series series : channels) {
          Guesswork.count(input.layout(file.orElseThrow()).guess(), series, tally);
          Guesswork.countUnits(series, tally);
          tally.add(Count.USED, series.size());
        }
        tally.add(Count.METERS, 1);
        consumer.accept(dataset, channels);
      }
    }
  }

  private List<byte[]> copy(String serial, Iterable<BytesWritable> packed) {
    List<byte[]> copies = new ArrayList<>();
    long bytes = 0;
    for (BytesWritable series : packed) {
      bytes += series.getLength();
      if (bytes > mostLines * MOST_BYTES_PER_LINE) {
        throw tooLarge(serial);
      }
      copies.add(series.copyBytes());
    }
    return copies;
  }

  private static BadInputException tooLarge(String serial) {
    return new BadInputException(
        "The meter "
            + BadInputException.quote(serial)
            + " has more lines than fit in a task's memory. Check that input.column.serial"
            + " is right, or give Java more, for instance with METERFLOW_OPTS=-Xmx8g.");
  }

  /** Counts what validation found at a value of the input. */
  public void count(Dataset dataset, Finding finding) {
    Tally tally = tallies.of(dataset);
    tally.add(
        switch (finding) {
          case ERROR_CODE, WRONG_DATE, DIP, SPIKE, IMPLAUSIBLE, NOT_FITTED, EXPIRED ->
              Count.SET_ASIDE;
          case WRAP -> Count.WRAPS;
          case NEW_METER, RESTART -> Count.NEW_METERS;
          case SWAP -> Count.SWAPS;
          case BACKWARDS, STILL_BACKWARDS -> Count.FALLS;
        },
        1);
    tally.add(Count.USED, finding.setsAside() ? -1 : 0);
  }

  /** Lists a finding in set-aside.csv, unless it only repeats an earlier one. */
  public void list(Dataset dataset, String serial, Validated.Note note) {
    if (note.finding().isListed()) {
      tallies.of(dataset).add(Count.LISTED, 1);
      registerNotes.add(
          dataset, new RegisterNote(serial, note.time(), note.value(), note.finding().label()));
    }
  }

  public List<Dataset> datasets() {
    return input.datasets();
  }

  @Override
  public void close() throws IOException {
    tallies.report(task);
    try (lineNotes;
        shares) {
      registerNotes.close();
    }
  }
}
