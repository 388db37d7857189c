package io.meterflow.phasor.generate;

import io.meterflow.phasor.archive.ArchiveWriter;
import io.meterflow.phasor.archive.Format;
import io.meterflow.phasor.archive.Period;
import io.meterflow.phasor.archive.Samples;
import io.meterflow.phasor.job.PhasorSubcommand;
import io.meterflow.phasor.job.TimeBlocks;
import io.meterflow.phasor.points.Dbase;
import io.meterflow.phasor.points.Point;
import io.meterflow.phasor.points.Rates;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Progress;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.OutputKind;
import io.meterflow.runtime.settings.Settings;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The generate command. */
@Command(
    name = "generate",
    sortOptions = false,
    header = "Invent archives of any size.",
    customSynopsis = "meterflow phasor generate --out DIR [OPTION...]",
    description = {
      "",
      "Writes rolled-over archives and ppa_dbase.dat2. Every ten minutes the frequency dips, and"
          + " each unit of twelve points has a gap, a flat line and some suspect samples. The same"
          + " options always give the same files.",
      ""
    },
    footer = {
      "",
      "Examples:",
      "  meterflow phasor generate --out archives",
      "  meterflow phasor generate --points 120 --size 2g --out benchmark"
    })
public final class GenerateArchivesCommand extends PhasorSubcommand {
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?) ?([kmgt])i?b?", Pattern.CASE_INSENSITIVE);
  private static final String HISTORIAN = "ppa";

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      order = 1,
      description = "The folder to write: new, empty, or earlier output to replace.")
  private String out;

  @Option(
      names = "--points",
      paramLabel = "N",
      order = 2,
      description = "Default: ${DEFAULT-VALUE}.")
  private int points = 12;

  @Option(
      names = "--duration",
      paramLabel = "LENGTH",
      order = 3,
      description = "As 90s, 15m, 2h or 1d. Default: 1h.")
  private @Nullable String duration;

  @Option(
      names = "--size",
      paramLabel = "SIZE",
      order = 4,
      description = "In place of a duration: about so many bytes, as 500m or 2g.")
  private @Nullable String size;

  @Option(
      names = "--start",
      paramLabel = "TIME",
      order = 5,
      description = "A UTC day or a time. Default: ${DEFAULT-VALUE}.")
  private String start = "2024-03-01";

  @Option(
      names = "--rate",
      paramLabel = "N",
      order = 6,
      description = "Samples a second. Default: ${DEFAULT-VALUE}.")
  private int rate = 30;

  @Option(
      names = "--nominal",
      paramLabel = "HZ",
      order = 7,
      description = "50 or 60. Default: ${DEFAULT-VALUE}.")
  private int nominal = 60;

  @Option(
      names = "--block-kib",
      paramLabel = "N",
      order = 8,
      description = "The size of a stored block. Default: ${DEFAULT-VALUE}.")
  private int blockKib = 8;

  @Option(
      names = "--file-mib",
      paramLabel = "N",
      order = 9,
      description = "The size at which an archive rolls over. Default: ${DEFAULT-VALUE}.")
  private int fileMib = 100;

  @Option(
      names = "--seed",
      paramLabel = "N",
      order = 10,
      description = "Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Override
  protected void perform(Settings settings, Console console) throws IOException {
    require(
        points >= 1 && points <= Point.MOST,
        "--points a number from 1 to " + Words.number(Point.MOST));
    require(
        rate >= 1 && rate <= Rates.HIGHEST,
        "--rate a number from 1 to " + Words.number(Rates.HIGHEST));
    require(nominal == 50 || nominal == 60, "--nominal 50 or 60");
    require(
        blockKib >= 1 && blockKib <= Format.LARGEST_BLOCK_KIB,
        "--block-kib a number from 1 to " + Words.number(Format.LARGEST_BLOCK_KIB));
    require(fileMib >= 1 && fileMib <= 4096, "--file-mib a number from 1 to 4,096");
    Grid grid = new Grid(Period.parse(start, null).from(), rate, nominal, seed);
    long frames = frames();
    require(
        grid.start() >= Format.EPOCH_MILLIS
            && frames / rate < (Format.END_MILLIS - grid.start()) / 1000,
        "a --start and a length that lie from 1995 to 2062, as an archive's times must");
    Configuration conf = fileJobConf(settings, false);
    Path target = UserPaths.resolve(new Places(conf, settings).output(out, List.of()), conf);
    try (OutputFolder folder = OutputFolder.open(OutputKind.PHASOR_ARCHIVES, target, conf)) {
      writeMetadata(folder);
      long samples;
      try (Progress progress = console.progress("Writing")) {
        samples = writeArchives(grid, frames, folder, progress);
      }
      folder.publish();
      console.print(
          "Wrote "
              + Words.counted(samples, "sample")
              + " of "
              + Words.counted(points, "point")
              + " to "
              + UserPaths.show(folder.target())
              + ".");
    }
  }

  private long frames() {
    if (size == null) {
      return TimeBlocks.length("--duration", duration == null ? "1h" : duration) / 1000 * rate;
    }
    Matcher amount = SIZE.matcher(size);
    require(duration == null, "either --size or --duration");
    require(amount.matches(), "--size a size such as 500m or 2g");
    double bytes =
        Math.scalb(
            Double.parseDouble(amount.group(1)),
            10 + 10 * "kmgt".indexOf(amount.group(2).toLowerCase(Locale.ROOT)));
    return (long) (bytes / Format.RECORD_BYTES / points) + 1;
  }

  private static void require(boolean holds, String remedy) {
    if (!holds) {
      throw new BadInputException("Give " + remedy + ".");
    }
  }

  private void writeMetadata(OutputFolder folder) throws IOException {
    try (OutputStream file = new BufferedOutputStream(folder.create(HISTORIAN + "_dbase.dat2"))) {
      Dbase.writeCount(file, points);
      for (int point = 1; point <= points; point++) {
        Dbase.writePoint(file, point, Grid.name(point), Grid.type(point), rate);
      }
    }
  }

  /** The points take turns, a block each, as they do in the historian. */
  private long writeArchives(Grid grid, long frames, OutputFolder folder, Progress progress)
      throws IOException {
    int slots = blockKib * 1024 / Format.RECORD_BYTES;
    long framesPerFile = Math.max(1, fileMib * 1024L / blockKib / points) * slots;
    Samples samples = new Samples();
    long written = 0;
    for (long first = 0; first < frames; first += framesPerFile) {
      long before = written;
      String name;
      try (OutputStream file = new BufferedOutputStream(folder.create("active"), 1 << 18)) {
        ArchiveWriter archive = new ArchiveWriter(file, blockKib);
        for (long frame = first; frame < Math.min(frames, first + framesPerFile); frame += slots) {
          for (int point = 1; point <= points; point++) {
            samples.clear();
            grid.measure(point, frame, Math.min(frames, frame + slots), samples);
            if (samples.size() > 0) {
              archive.add(point, samples);
              written += samples.size();
            }
          }
          progress.update((double) frame / frames);
        }
        name = archive.finish(HISTORIAN);
      }
      if (written == before) {
        // The whole file fell in a gap.
        folder.fileSystem().delete(folder.draft("active"), false);
      } else if (!folder.fileSystem().rename(folder.draft("active"), folder.draft(name))) {
        throw new IOException("Cannot name an archive " + name);
      }
    }
    return written;
  }
}
