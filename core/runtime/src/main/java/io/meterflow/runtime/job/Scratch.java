package io.meterflow.runtime.job;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.WorkingFolder;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The private folders in which runs keep their working files. */
public final class Scratch {
  private static final Logger LOG = LoggerFactory.getLogger(Scratch.class);
  private static final String IN_PROCESS = "run-";
  private static final String ON_YARN = "yarn-run-";

  private Scratch() {}

  /** The usual place for them on a cluster. */
  public static Path rootOn(FileSystem fs) {
    return new Path(fs.getHomeDirectory(), ".meterflow/scratch");
  }

  /** Makes one, after it has cleared away those of dead runs, which may be what fills the disk. */
  public static WorkingFolder open(Path root, Configuration conf) throws IOException {
    if (!UserPaths.fitsConfiguration(root)) {
      throw new BadInputException(
          "Hadoop cannot keep working files in "
              + UserPaths.show(root)
              + ", since the path has a comma, a control character or ${. Set meterflow.scratch to"
              + " another folder.");
    }
    FileSystem fs = root.getFileSystem(conf);
    boolean onYarn = !Engine.inProcess(conf) && !UserPaths.isLocal(root);
    if (onYarn) {
      clearAbandoned(root, conf);
    } else {
      clearInProcess(fs, root);
    }
    return WorkingFolder.scratch(fs, root, onYarn ? ON_YARN : IN_PROCESS);
  }

  /** A dead run's jobs are stopped first, or their tasks would fill its folder again. */
  public static void clearAbandoned(Path root, Configuration conf) {
    try {
      FileSystem fs = root.getFileSystem(conf);
      clearInProcess(fs, root);
      for (OwnedPaths.Abandoned stale : OwnedPaths.abandoned(fs, root, ON_YARN)) {
        YarnJobs.killTagged(conf, YarnJobs.tagOf(stale.owner()));
        WorkingFolder.remove(fs, stale);
      }
    } catch (IOException failed) {
      LOG.warn("Cannot clear {}; the next run tries again", root, failed);
    }
  }

  private static void clearInProcess(FileSystem fs, Path root) throws IOException {
    OwnedPaths.abandoned(fs, root, IN_PROCESS).forEach(stale -> WorkingFolder.remove(fs, stale));
  }
}
