package io.meterflow.readings.mapreduce;

import static java.util.Objects.requireNonNull;

import io.meterflow.readings.Count;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Tally;
import io.meterflow.readings.formats.Source;
import io.meterflow.readings.layout.Outcome;
import io.meterflow.readings.layout.Readings;
import io.meterflow.readings.series.PieceId;
import io.meterflow.readings.series.SeriesBuffer;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.MapProgress;
import io.meterflow.runtime.job.TaskFaults;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.jspecify.annotations.Nullable;

/**
 * Reads a split's pieces into a buffer, and hands out one packed series per meter whenever that is
 * full.
 */
final class SeriesRecordReader extends RecordReader<Text, BytesWritable> {
  private static final int LINES_BETWEEN_HEARTBEATS = 1 << 12;

  private record Stretch(PieceId piece, long end) {}

  private final TaskAttemptContext task;
  private final InputFiles input;
  private final InputSettings settings;
  private final Deque<Stretch> waiting = new ArrayDeque<>();
  private final int stretches;

  private final LineNotes notes;
  private final MeaningsMet meanings;
  private final Tallies tallies = new Tallies();
  private final Text serial = new Text();
  private final BytesWritable series = new BytesWritable();
  private SeriesBuffer.@Nullable Sorted sorted;
  private @Nullable Readings readings;

  SeriesRecordReader(CombineFileSplit split, TaskAttemptContext task) {
    this.task = task;
    input = InputFiles.CACHED.load(task.getConfiguration());
    settings = input.inputSettings();

    notes = new LineNotes(task);
    meanings = new MeaningsMet(task);
    // One file can be both readings and forecasts.
    Map<Path, List<Integer>> numbers =
        IntStream.range(0, input.files().size())
            .boxed()
            .collect(Collectors.groupingBy(file -> input.layout(file).file().path()));
    List<Stretch> all = new ArrayList<>();
    for (int at = 0; at < split.getNumPaths(); at++) {
      long start = split.getOffset(at);
      long end = start + split.getLength(at);
      for (int file : requireNonNull(numbers.get(split.getPath(at)))) {
        Source table = input.layout(file).file();
        if (table.isSplittable()) {
          all.add(new Stretch(new PieceId(file, start), end));
        } else if (start <= table.anchor() && table.anchor() < end) {
          all.add(new Stretch(new PieceId(file, 0), table.length()));
        }
      }
    }
    all.stream().sorted(Comparator.comparing(Stretch::piece)).forEach(waiting::add);
    stretches = waiting.size();
  }

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context) {}

  @Override
  public boolean nextKeyValue() throws IOException, InterruptedException {
    while (sorted == null || !sorted.next(serial, series)) {
      sorted = null;
      if (waiting.isEmpty()) {
        return false;
      }
      TaskFaults.report(task, this::fillBuffer);
    }
    return true;
  }

  private void fillBuffer() throws IOException {
    SeriesBuffer buffer = new SeriesBuffer(Engine.collectingBytes(task.getConfiguration()));
    while (!waiting.isEmpty() && !buffer.isFull()) {
      Stretch stretch = waiting.getFirst();
      PieceId piece = stretch.piece;
      Tally tally = tallies.of(input.dataset(piece.file()));
      if (readings == null) {
        readings =
            Readings.open(
                input.layout(piece.file()),
                settings,
                task.getConfiguration(),
                piece.start(),
                stretch.end);
      }
      long before = readings.charsRead();
      boolean more = readSome(readings, piece, tally, buffer);
      MapProgress.advance(task, readings.charsRead() - before);
      if (!more) {
        tally.add(Count.HEADER, readings.preambleLines());
        tally.add(Count.LINES, readings.linesRead() - readings.preambleLines());

        notes.ended(piece, readings.linesRead());
        readings.close();
        readings = null;
        waiting.removeFirst();
      }
    }
    meanings.add(buffer.meanings());
    sorted = buffer.sort();
  }

  /** Returns whether the piece may have more lines. */
  private boolean readSome(Readings lines, PieceId piece, Tally tally, SeriesBuffer buffer)
      throws IOException {
    int pieceNumber = waiting.size();
    for (int left = LINES_BETWEEN_HEARTBEATS; left > 0 && !buffer.isFull(); left--) {
      if (!lines.next()) {
        return false;
      }
      Outcome outcome = lines.outcome();
      lines.countIn(tally);
      if (outcome == Outcome.READING) {
        buffer.add(lines, piece, pieceNumber, tally);
      } else if (outcome.isRejection()) {
        notes.rejected(piece, lines.line(), outcome, lines.text());
      }
    }
    return true;
  }

  @Override
  public Text getCurrentKey() {
    return serial;
  }

  @Override
  public BytesWritable getCurrentValue() {
    return series;
  }

  @Override
  public float getProgress() {
    return 1 - (float) waiting.size() / Math.max(1, stretches);
  }

  @Override
  public void close() throws IOException {
    tallies.report(task);
    try (notes;
        meanings) {
      if (readings != null) {
        readings.close();
      }
    }
  }
}
