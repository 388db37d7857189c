package io.meterflow.pipeline;

import static java.util.stream.Collectors.joining;

import io.meterflow.ingest.Delivery;
import io.meterflow.meters.Dataset;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.settings.Settings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.MD5Hash;

/** A day's landing folder: a subfolder for each dataset, and the flag. */
public record Landing(Root root, LocalDate day) {
  /** In a dataset's subfolder, the settings with which its files are read. */
  public static final String SETTINGS = "_settings.properties";

  /** The subfolder into which files are staged for a workflow that has no datasets. */
  public static final String FILES = "files";

  /** The subfolder of the files that {@code stage} has replaced. */
  public static final String REPLACED = "_replaced";

  public Path folder() {
    return root.landing(day);
  }

  public Path folder(Dataset dataset) {
    return new Path(folder(), dataset.label());
  }

  public Path flag() {
    return new Path(folder(), Root.FLAG);
  }

  /** When the folder was declared whole, if it is. */
  public Optional<Instant> flaggedAt() throws IOException {
    try {
      return Optional.of(
          Instant.ofEpochMilli(root.fs().getFileStatus(flag()).getModificationTime()));
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  /** Throws if there are files, and they may still be arriving. Returns whether there are any. */
  public boolean requireWhole() throws IOException {
    if (!root.fs().exists(folder()) || entries().isEmpty()) {
      return false;
    }
    if (flaggedAt().isEmpty()) {
      throw new BadInputException(
          folder()
              + " has no "
              + Root.FLAG
              + ", so its files may still be arriving. Add it when they have, or use 'meterflow"
              + " stage'.");
    }
    return true;
  }

  /**
   * For a delivery that differs from what a run read at some time, in milliseconds. Throws unless a
   * file or the flag was written since, because clearing files away must not withdraw readings.
   */
  public void requireDeliveredSince(Delivery delivery, long readAt) throws IOException {
    if (flaggedAt().filter(flagged -> flagged.toEpochMilli() >= readAt).isEmpty()
        && delivery.files().stream().allMatch(file -> file.getModificationTime() < readAt)) {
      throw new BadInputException(
          "Files of "
              + folder(delivery.dataset())
              + " were removed or moved after a run had read them. To keep their readings, delete"
              + " the day's folder whole. To count only the files that are there now, write its "
              + Root.FLAG
              + " again. Then rerun the day.");
    }
  }

  private List<FileStatus> entries() throws IOException {
    return List.of(root.fs().listStatus(folder(), InputPaths::isVisible));
  }

  /** The deliveries in a whole folder, to be read with their own settings over the given ones. */
  public List<Delivery> deliveries(Settings settings) throws IOException {
    List<Delivery> deliveries = new ArrayList<>();
    for (FileStatus entry : entries()) {
      Dataset dataset = datasetOf(entry);
      List<FileStatus> files = InputPaths.within(root.fs(), entry);
      if (!files.isEmpty()) {
        Settings own = settingsOf(dataset.label(), settings);
        deliveries.add(new Delivery(dataset, day, files, fingerprint(files), own));
      }
    }
    return deliveries;
  }

  /** The settings that were staged with a subfolder, over the given ones. */
  public Settings settingsOf(String subfolder, Settings settings) throws IOException {
    return settings.withAll(
        PropertyFiles.read(root.fs(), new Path(new Path(folder(), subfolder), SETTINGS)));
  }

  /** A file of forecasts can look like one of registers, so only its folder may say which it is. */
  private static Dataset datasetOf(FileStatus entry) {
    return Dataset.ALL.stream()
        .filter(dataset -> entry.isDirectory() && dataset.label().equals(entry.getPath().getName()))
        .findAny()
        .orElseThrow(
            () ->
                new BadInputException(
                    "Cannot tell what "
                        + entry.getPath()
                        + " holds. Move it into a subfolder named readings or forecasts."));
  }

  /**
   * It leaves out the root, so that the cluster may change its address. Receipts store it, so it
   * takes the files in the plain order of their paths, whichever order they are read in.
   */
  private String fingerprint(List<FileStatus> files) {
    int depth = folder().toString().length();
    return MD5Hash.digest(
            files.stream()
                .sorted(Comparator.comparing(file -> file.getPath().toString()))
                .map(
                    file ->
                        file.getPath().toString().substring(depth)
                            + " "
                            + file.getLen()
                            + " "
                            + file.getModificationTime())
                .collect(joining("\n")))
        .toString();
  }
}
