package io.meterflow.aggregate.files;

import io.meterflow.meters.Dataset;
import io.meterflow.readings.layout.Layout;
import io.meterflow.readings.mapreduce.InputFiles;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.job.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Where a run's files are, for the client and for the tasks. */
final class FilePlaces {
  private FilePlaces() {}

  /** The request, with each path on the file system that the user meant. */
  static FileRequest locate(FileRequest typed, Configuration conf) throws IOException {
    Places places = new Places(conf, typed.settings());
    Map<Dataset, List<String>> inputs = new EnumMap<>(Dataset.class);
    for (Map.Entry<Dataset, List<String>> input : typed.inputs().entrySet()) {
      for (String path : input.getValue()) {
        inputs.computeIfAbsent(input.getKey(), unused -> new ArrayList<>()).add(places.input(path));
      }
    }
    return new FileRequest(
        inputs,
        locate(typed.groups(), places),
        locate(typed.users(), places),
        places.output(typed.out(), inputs.values().stream().flatMap(List::stream).toList()),
        typed.format(),
        typed.days(),
        typed.meterDays(),
        typed.settings());
  }

  private static Optional<String> locate(Optional<String> typed, Places places) throws IOException {
    return typed.isPresent() ? Optional.of(places.input(typed.get())) : typed;
  }

  /** The input as tasks read it. Files keep their numbers, so the client can name the originals. */
  static InputFiles forTasks(InputFiles input, Workspace workspace) throws IOException {
    List<InputFiles.Entry> files = new ArrayList<>();
    for (InputFiles.Entry entry : input.files()) {
      Layout layout = entry.layout();
      TextFile file = layout.file();
      files.add(
          new InputFiles.Entry(
              entry.dataset(),
              new Layout(
                  new TextFile(
                      workspace.forTasks(file.path()), file.length(), file.codec(), file.charset()),
                  layout.shape(),
                  layout.serial(),
                  layout.timeFormat(),
                  layout.decimalMark(),
                  layout.doubtfulRegister())));
    }
    return new InputFiles(files, input.settings());
  }
}
