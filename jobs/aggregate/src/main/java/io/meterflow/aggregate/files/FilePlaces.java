package io.meterflow.aggregate.files;

import io.meterflow.meters.Dataset;
import io.meterflow.runtime.cluster.Places;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Where a run's files are. */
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
        places.input(typed.groups()),
        places.input(typed.users()),
        places.input(typed.holidays()),
        places.output(typed.out(), inputs.values().stream().flatMap(List::stream).toList()),
        typed.format(),
        typed.days(),
        typed.settings());
  }
}
