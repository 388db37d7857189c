package io.meterflow.runtime.job;

import io.meterflow.runtime.UserPaths;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Copies of local files on the cluster, where tasks can read them. */
final class ClusterCopies {
  private final Configuration conf;
  private final Path folder;
  private final Map<Path, Path> copies = new HashMap<>();

  ClusterCopies(Configuration conf, Path folder) {
    this.conf = conf;
    this.folder = folder;
  }

  Path copyOf(Path local) throws IOException {
    Path copy = copies.get(local);
    if (copy == null) {
      // Numbered, because HDFS refuses some names. The suffix keeps one from starting another.
      copy = new Path(folder, copies.size() + ".copy");
      copy.getFileSystem(conf).copyFromLocalFile(local, copy);
      copies.put(local, copy);
    }
    return copy;
  }

  /** A task's message, with the files named as the user knows them. */
  String withOriginalNames(String message) {
    String text = message;
    for (Map.Entry<Path, Path> copy : copies.entrySet()) {
      text = text.replace(UserPaths.show(copy.getValue()), UserPaths.show(copy.getKey()));
    }
    return text;
  }
}
