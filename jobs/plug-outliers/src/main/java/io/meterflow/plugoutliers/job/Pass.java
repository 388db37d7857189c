package io.meterflow.plugoutliers.job;

import static java.util.stream.Collectors.joining;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.output.CsvRows;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.PlainDecimal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;

/** One finished reading of the whole input, and what it found there. */
record Pass(PlugFiles files, Configuration conf, Path output, Counters counters) {
  private static final int EXAMPLES = 3;

  private long count(LineCount kind) {
    return counters.findCounter(kind).getValue();
  }

  private long loads() {
    return filledLines() - count(LineCount.WORK) - count(LineCount.REJECTED);
  }

  private long filledLines() {
    return count(LineCount.READ) - count(LineCount.BLANK);
  }

  /** Throws if results from this input could not be trusted. */
  void check(double maxRejectedShare) throws IOException {
    long rejected = count(LineCount.REJECTED);
    if (rejected > 0 && (double) rejected / filledLines() > maxRejectedShare) {
      List<RangeNotes.Rejection> first = firstRejections();
      throw new BadInputException(
          Words.number(rejected)
              + " of "
              + Words.counted(filledLines(), "line")
              + (rejected == 1 ? " was" : " were")
              + " rejected, more than the share of "
              + PlainDecimal.format(maxRejectedShare)
              + " that input.max-rejected-share allows. Nothing was written."
              + show(first)
              + "\n"
              + first.get(0).verdict().remedy()
              + " To go on without these lines, raise input.max-rejected-share.");
    }
    if (loads() == 0) {
      throw new BadInputException(
          "No line of the input is a load reading. Of seven columns, the fourth is the property,"
              + " which is 1 for a load. Check the delivery."
              + show(firstRejections()));
    }
  }

  /** Warns of rejected lines and writes rejected.csv, if there are any. */
  void listRejections(OutputFolder folder, Console console) throws IOException {
    long rejected = count(LineCount.REJECTED);
    if (rejected == 0) {
      return;
    }
    console.warn(
        "Rejected %s; see rejected.csv.%s"
            .formatted(Words.counted(rejected, "line"), show(firstRejections())));
    try (CsvRows rows = new CsvRows(folder.create("rejected.csv"))) {
      rows.header(List.of("file", "line", "reason", "text"));
      RangeNotes.readRejections(
          files,
          conf,
          output,
          bad -> {
            rows.text(bad.file(), Long.toString(bad.line()), bad.reason(), bad.text()).endRow();
            return true;
          });
    }
  }

  private List<RangeNotes.Rejection> firstRejections() throws IOException {
    List<RangeNotes.Rejection> first = new ArrayList<>();
    RangeNotes.readRejections(
        files, conf, output, bad -> first.add(bad) && first.size() < EXAMPLES);
    return first;
  }

  private static String show(List<RangeNotes.Rejection> rejections) {
    return rejections.stream()
        .map(
            bad ->
                "\n  %s, line %s: %s: %s"
                    .formatted(
                        bad.file(), bad.line(), bad.reason(), BadInputException.quote(bad.text())))
        .collect(joining());
  }

  String describe() {
    return "Read "
        + Words.counted(filledLines(), "line")
        + " from "
        + Words.counted(files.sources().size(), "file")
        + ": "
        + Words.counted(loads(), "load")
        + (count(LineCount.WORK) == 0
            ? ""
            : ", " + Words.number(count(LineCount.WORK)) + " of work")
        + ", "
        + Words.number(count(LineCount.REJECTED))
        + " rejected.";
  }
}
