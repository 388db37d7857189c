package io.meterflow.fleet;

import io.meterflow.meters.Dataset;
import io.meterflow.readings.members.MasterFiles;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.OutputKind;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Opens what a job over each supply point needs: its fleet, a workspace and an output folder. */
public final class FleetRun {
  /** The job. It must publish the folder. */
  @FunctionalInterface
  public interface Work<T> {
    T on(Fleet fleet, Workspace workspace, OutputFolder folder)
        throws IOException, InterruptedException;
  }

  private final List<String> readings;
  private final MasterFiles master;
  private final Settings settings;
  private final Configuration conf;
  private final Places places;

  /** Paths are as they were typed. With no readings, the fleet is that of the store. */
  public FleetRun(List<String> readings, MasterFiles master, Settings settings, Configuration conf)
      throws IOException {
    this.settings = settings;
    this.conf = conf;
    places = new Places(conf, settings);
    this.master = master.in(places);
    this.readings = places.inputs(readings);
  }

  /** Where a further input lies. */
  public Optional<String> input(Optional<String> typed) throws IOException {
    return places.input(typed);
  }

  /** The output may replace none of the inputs, nor the further ones. */
  public <T> T publish(
      OutputKind kind, String out, List<String> further, Console console, Work<T> work)
      throws IOException, InterruptedException {
    List<FileStatus> files = InputPaths.expand(readings, conf);
    List<String> others = Stream.concat(master.paths().stream(), further.stream()).toList();
    List<FileStatus> inputs = new ArrayList<>(files);
    inputs.addAll(InputPaths.expand(others, conf));
    Path target =
        UserPaths.resolve(places.output(out, readings.isEmpty() ? others : readings), conf);
    try (Workspace workspace = Workspace.open(conf, settings, console);
        OutputFolder folder = OutputFolder.open(kind, target, inputs, conf);
        Tables tables =
            readings.isEmpty()
                ? Tables.open(workspace.conf(), TableSettings.from(settings, Dataset.READINGS))
                : null) {
      return work.on(
          tables == null
              ? new FileFleet(Map.of(Dataset.READINGS, files), master, settings, workspace, console)
              : new StoredFleet(tables, master, settings, workspace, console),
          workspace,
          folder);
    }
  }
}
