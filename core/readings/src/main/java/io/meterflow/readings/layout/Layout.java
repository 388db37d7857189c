package io.meterflow.readings.layout;

import io.meterflow.meters.Dataset;
import io.meterflow.readings.formats.Source;
import io.meterflow.readings.value.DecimalMark;
import io.meterflow.readings.value.ZoneNames;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/**
 * All that a task must know to read a piece of a file.
 *
 * @param serial the meter of a file with no serial column
 * @param decimalMark absent where no number in the head had one
 * @param constants the text of each column that would be a serial if it changed, by field
 */
public record Layout(
    Source file,
    Dataset dataset,
    Shape shape,
    String serial,
    Timing timing,
    Optional<DecimalMark> decimalMark,
    QualityLetters letters,
    Guess guess,
    Map<Integer, String> constants) {

  /** What the values were taken for on the evidence of a name or the head. A job checks it. */
  public enum Guess {
    NONE,
    REGISTER,
    CONSUMPTION
  }

  /** The same layout for a copy of the file. */
  public Layout at(Path copy) {
    return new Layout(
        file.at(copy), dataset, shape, serial, timing, decimalMark, letters, guess, constants);
  }

  ZoneNames zoneNames() {
    return new ZoneNames(file.name(), timing.zone());
  }

  public void pack(Packer out) {
    file.pack(out);
    shape.pack(out.text(dataset.name()));
    timing.pack(out.text(serial));
    out.list(decimalMark.stream().toList(), (mark, packer) -> packer.text(mark.name()))
        .text(letters.name())
        .text(guess.name())
        .list(
            constants.entrySet(),
            (entry, packer) -> packer.count(entry.getKey()).text(entry.getValue()));
  }

  public static Layout unpack(Unpacker in) {
    return new Layout(
        Source.unpack(in),
        Dataset.valueOf(in.text()),
        Shape.unpack(in),
        in.text(),
        Timing.unpack(in),
        in.list(mark -> DecimalMark.valueOf(mark.text())).stream().findAny(),
        QualityLetters.valueOf(in.text()),
        Guess.valueOf(in.text()),
        in.list(entry -> Map.entry(entry.smallCount(), entry.text())).stream()
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }
}
