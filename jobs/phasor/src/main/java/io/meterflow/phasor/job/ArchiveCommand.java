package io.meterflow.phasor.job;

import static java.util.stream.Collectors.joining;

import io.meterflow.phasor.archive.ArchiveFiles;
import io.meterflow.phasor.archive.Period;
import io.meterflow.phasor.archive.PointIds;
import io.meterflow.phasor.archive.Selection;
import io.meterflow.phasor.points.Metadata;
import io.meterflow.phasor.points.Point;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.OutputKind;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that reads archives. */
public abstract class ArchiveCommand extends PhasorSubcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "An archive, a folder of them or a glob, on any Hadoop file system.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = "--points",
      arity = "1",
      split = ",",
      paramLabel = "POINT",
      order = 10,
      description = "The points to read: IDs, ranges such as 4-7, or names. Default: all.")
  private List<String> points = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "TIME",
      order = 11,
      description = "The first UTC day, as 2008-06-02, or the first time, as 2008-06-02T20:00:00Z.")
  private @Nullable String from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      order = 12,
      description = "The last UTC day, or the time before which to stop.")
  private @Nullable String to;

  @Option(
      names = "--metadata",
      paramLabel = "FILE",
      order = 13,
      description =
          "The points' names, types and rates: a _dbase.dat, a _dbase.dat2 or a CSV. Default: the"
              + " historian's own, beside the archives.")
  private @Nullable String metadata;

  /** The paths as they were typed. */
  protected final List<String> paths() {
    return paths;
  }

  /** A command's input, once it is found. */
  protected final class Found {
    private final Configuration conf;
    private final Settings settings;
    private final Places places;
    private final List<String> located = new ArrayList<>();
    private final ArchiveFiles files;
    private final Period period = Period.parse(from, to);
    private @Nullable Map<Integer, Point> described;

    private Found(List<String> typed, Configuration conf, Settings settings) throws IOException {
      this.conf = conf;
      this.settings = settings;
      places = new Places(conf, settings);
      for (String path : typed) {
        located.add(places.input(path));
      }
      files = ArchiveFiles.find(located, conf);
      files.refuseCompressed();
    }

    /** Starts the folder of results. */
    public OutputFolder output(OutputKind kind, String typed) throws IOException {
      List<FileStatus> inputs = new ArrayList<>(files.archives());
      if (metadata != null) {
        inputs.addAll(InputPaths.expand(List.of(places.input(metadata)), conf));
      }
      Path folder = UserPaths.resolve(places.output(typed, located), conf);
      return OutputFolder.open(kind, folder, inputs, conf);
    }

    public Map<Integer, Point> metadata() throws IOException {
      if (described == null) {
        described = metadata == null ? Metadata.beside(files, conf) : read(metadata);
      }
      return described;
    }

    private Map<Integer, Point> read(String typed) throws IOException {
      List<FileStatus> named = InputPaths.expand(List.of(places.input(typed)), conf);
      if (named.size() > 1) {
        throw new BadInputException(
            "--metadata " + typed + " names " + named.size() + " files. Give one.");
      }
      return Metadata.read(named.get(0), settings.get("input.encoding", Parsers::charset), conf);
    }

    /** Checks every archive, and keeps those that may hold wanted samples. */
    public ArchiveInput input() throws IOException {
      List<String> ranges = new ArrayList<>();
      for (String point : points) {
        ranges.add(PointIds.isRange(point) ? point : idsNamed(point.strip()));
      }
      Selection selection =
          new Selection(
              ranges.isEmpty() ? PointIds.ALL : PointIds.parse(String.join(",", ranges)), period);
      ArchiveInput input = ArchiveInput.of(files.inspect(conf), selection, conf);
      input.refuseSharedIds(conf);
      return input;
    }

    private String idsNamed(String name) throws IOException {
      String ids =
          metadata().values().stream()
              .filter(point -> !name.isEmpty() && point.name().equalsIgnoreCase(name))
              .map(point -> Integer.toString(point.id()))
              .collect(joining(","));
      if (ids.isEmpty()) {
        throw new BadInputException(
            "No point is named "
                + BadInputException.quote(name)
                + ". Give --points IDs such as 1,4-7, or names from the metadata.");
      }
      return ids;
    }
  }

  protected final Found find(List<String> typed, Configuration conf, Settings settings)
      throws IOException {
    return new Found(typed, conf, settings);
  }
}
