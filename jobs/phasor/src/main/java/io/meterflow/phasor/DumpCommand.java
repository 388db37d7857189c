package io.meterflow.phasor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.phasor.archive.Period;
import io.meterflow.phasor.archive.Samples;
import io.meterflow.phasor.job.ArchiveCommand;
import io.meterflow.phasor.job.ArchiveInput;
import io.meterflow.phasor.job.Floats;
import io.meterflow.phasor.job.Stamps;
import io.meterflow.phasor.points.Point;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.output.CsvRows;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.OutputKind;
import io.meterflow.runtime.settings.Settings;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The dump command. */
@Command(
    name = "dump",
    sortOptions = false,
    header = "Write samples as CSV.",
    customSynopsis = "meterflow phasor dump PATH... [--out DIR] [OPTION...] [key=value...]",
    description = {
      "",
      "Writes point_id,name,time,value,quality for each sample, as they are stored: archive by"
          + " archive and block by block. It starts no job.",
      ""
    },
    footer = {
      "",
      "Example:",
      "  meterflow phasor dump archives --points 1 --to 2024-03-01T00:01:00Z \\",
      "      > minute.csv"
    })
public final class DumpCommand extends ArchiveCommand {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      order = 1,
      description = "A folder for samples.csv. Default: standard output.")
  private @Nullable String out;

  /** Receives some whole lines. */
  @FunctionalInterface
  private interface Lines {
    void write(String lines) throws IOException;
  }

  private static final class OutputLost extends IOException {
    OutputLost() {
      super("Cannot write to standard output, so the dump is not complete. Is the disk full?");
    }
  }

  @Override
  protected void perform(Settings settings, Console console) throws IOException {
    Configuration conf = fileJobConf(settings, false);
    Found found = find(paths(), conf, settings);
    ArchiveInput input = found.input();
    if (out == null) {
      try {
        dump(input, found.metadata(), conf, this::print);
      } catch (OutputLost lost) {
        // A pipe's reader, such as head, may stop when it likes.
        if (new File("/dev/stdout").isFile()) {
          throw lost;
        }
      }
      return;
    }
    try (OutputFolder folder = found.output(OutputKind.PHASOR_DUMP, out)) {
      try (Writer file = new OutputStreamWriter(folder.create("samples.csv"), UTF_8)) {
        dump(input, found.metadata(), conf, file::write);
      }
      folder.publish();
      console.print("Wrote samples.csv to " + UserPaths.show(folder.target()) + ".");
    }
  }

  private void print(String lines) throws IOException {
    PrintWriter stream = commandLine().getOut();
    stream.write(lines);
    // Both swallow their failures.
    if (stream.checkError() || System.out.checkError()) {
      throw new OutputLost();
    }
  }

  private static void dump(
      ArchiveInput input, Map<Integer, Point> metadata, Configuration conf, Lines out)
      throws IOException {
    Map<Integer, String> labels = new HashMap<>();
    Period period = input.selection().period();
    Samples samples = new Samples();
    Stamps stamps = new Stamps();
    StringBuilder lines = new StringBuilder();
    out.write("point_id,name,time,value,quality\n");
    input.walk(
        conf,
        (archive, reader, block) -> {
          Point point = metadata.get(block.point());
          String label =
              point == null
                  ? block.point() + ",,"
                  : labels.computeIfAbsent(point.id(), id -> label(point));
          samples.clear();
          reader.read(block.index(), samples);
          lines.setLength(0);
          for (int i = 0; i < samples.size(); i++) {
            if (period.contains(samples.time(i))) {
              lines.append(label).append(stamps.format(samples.time(i))).append(',');
              lines
                  .append(Floats.plain(samples.value(i)))
                  .append(',')
                  .append(samples.quality(i))
                  .append('\n');
            }
          }
          out.write(lines.toString());
        });
  }

  /** The first two cells, with the name quoted and made inert as in every other file. */
  private static String label(Point point) {
    ByteArrayOutputStream cells = new ByteArrayOutputStream();
    try (CsvRows rows = new CsvRows(cells)) {
      rows.whole(point.id()).text(point.name());
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return cells.toString(UTF_8);
  }
}
