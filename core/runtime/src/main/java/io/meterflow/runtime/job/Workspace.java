package io.meterflow.runtime.job;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Cleanup;
import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.WorkingFolder;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Progress;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.security.AccessControlException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run's scratch folder, and the jobs that use it. Closing it removes the folder. */
public final class Workspace implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Workspace.class);

  private static final long LOCAL_POLL_MILLIS = 10;
  private static final long CLUSTER_POLL_MILLIS = 200;

  private final Configuration conf;
  private final Path root;
  private final WorkingFolder folder;
  private final Console console;

  private final ClusterCopies copies;
  private final JobOutputs outputs = new JobOutputs();
  private final List<Object> retained = new ArrayList<>();

  private Workspace(Configuration conf, Path root, WorkingFolder folder, Console console) {
    this.conf = conf;
    this.root = root;
    this.folder = folder;
    this.console = console;
    copies = new ClusterCopies(conf, path("copies"));
  }

  public static Workspace open(Configuration base, Settings settings, Console console)
      throws IOException {
    return openIn(root(new JobConf(base), settings), "meterflow.scratch", base, console);
  }

  /** A workspace under a folder that the user can change with the given setting. */
  public static Workspace openIn(Path root, String setting, Configuration base, Console console)
      throws IOException {
    Configuration conf = new JobConf(base);
    WorkingFolder folder;
    try {
      folder = Scratch.open(root, conf);
    } catch (AccessDeniedException | AccessControlException | ParentNotDirectoryException denied) {
      throw new BadInputException(
          "Cannot create a working folder in "
              + UserPaths.show(root)
              + ". Set "
              + setting
              + " to a folder that you can write to.",
          denied);
    }
    if (Engine.inProcess(conf)) {
      Engine.tuneLocalRunner(conf, folder.path());
    }

    conf.setBoolean(Job.USED_GENERIC_PARSER, true);
    return new Workspace(conf, root, folder, console);
  }

  private static Path root(Configuration conf, Settings settings) throws IOException {
    Optional<String> given = settings.find("meterflow.scratch");
    if (Engine.inProcess(conf)) {
      String local = given.orElse(conf.get("hadoop.tmp.dir") + "/meterflow");
      return FileSystem.getLocal(conf).makeQualified(new Path(local));
    }
    return given.isPresent()
        ? UserPaths.resolve(given.get(), conf)
        : Scratch.rootOn(FileSystem.get(conf));
  }

  public Configuration conf() {
    return conf;
  }

  public Path path(String name) {
    return new Path(folder.path(), name);
  }

  /** Keeps a value from the garbage collector until the run ends. */
  synchronized void retain(Object value) {
    retained.add(value);
  }

  /** Whether tasks see the same file at that path as this process does. */
  public boolean tasksCanReach(Path path) {
    return Engine.inProcess(conf) || !UserPaths.isLocal(path);
  }

  /** Where tasks can read a file: in its place, or in a copy that lasts as long as this run. */
  public Path forTasks(Path file) throws IOException {
    return tasksCanReach(file) ? file : copies.copyOf(file);
  }

  /** A job whose tasks can load the given classes, and whatever shares a jar with them. */
  public Job newJob(String name, Class<?>... code) throws IOException {
    // Jobs made from one JobConf share their tokens, and YARN cancels those when the first job
    // ends.
    Job job = Job.getInstance(new Configuration(conf), "meterflow " + name);
    if (!Engine.inProcess(conf)) {
      JobJars.ship(job, code);
      ContainerOptions.addTo(job.getConfiguration());
      YarnJobs.tag(job.getConfiguration(), YarnJobs.tagOf(OwnedPaths.THIS_PROCESS));
    }
    TaskFaults.collectIn(job.getConfiguration(), path(OwnedPaths.newName("faults-")));
    return job;
  }

  /** Lets a job's tasks load more classes, and whatever shares a jar with them. */
  public void addCode(Job job, List<Class<?>> code) {
    if (!Engine.inProcess(conf)) {
      JobJars.ship(job, code.toArray(Class<?>[]::new));
    }
  }

  /** Runs a job to its end. A task's complaint about the input is thrown here. */
  public Counters run(Job job, String activity) throws IOException, InterruptedException {
    try (Progress progress = console.progress(activity);
        Cleanup killer = new Cleanup(() -> killUnlessDone(job))) {
      JobFailures.watch(job);
      JobOutputs.askForFlag(job);
      job.submit();
      long nextUpdate = 0;
      while (!job.isComplete()) {
        if (console.showsProgress() && System.currentTimeMillis() >= nextUpdate) {
          progress.update(MapProgress.of(job));
          nextUpdate = System.currentTimeMillis() + CLUSTER_POLL_MILLIS;
        }
        Thread.sleep(Engine.inProcess(conf) ? LOCAL_POLL_MILLIS : CLUSTER_POLL_MILLIS);
        if (!Engine.inProcess(conf)) {
          // Another attempt would only read the same bad line.
          TaskFaults.rethrowBadInput(job.getConfiguration());
        }
      }
      folder.requireWhole();
      if (!job.isSuccessful()) {
        TaskFaults.rethrowBadInput(job.getConfiguration());
        throw JobFailures.of(job);
      }
      progress.update(1);
      return outputs.verify(job);
    } catch (ClassNotFoundException missing) {
      throw new IOException(missing);
    } catch (BadInputException complaint) {
      throw new BadInputException(
          copies.withOriginalNames(String.valueOf(complaint.getMessage())), complaint);
    }
  }

  private static void killUnlessDone(Job job) {
    try {
      if (job.getJobID() != null && !job.isComplete()) {
        job.killJob();
      }
    } catch (IOException | IllegalStateException failed) {
      LOG.warn("Cannot stop {}", job.getJobID(), failed);
    }
  }

  @Override
  public synchronized void close() {
    retained.clear();
    folder.close();
    if (!Engine.inProcess(conf)) {
      // The tasks of a job that was stopped at the start may have lived a moment longer.
      Scratch.clearAbandoned(root, conf);
    }
  }
}
