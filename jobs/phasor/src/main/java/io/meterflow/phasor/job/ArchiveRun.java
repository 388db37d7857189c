package io.meterflow.phasor.job;

import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.settings.Settings;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** One job from archives to a folder that appears whole or not at all. */
public final class ArchiveRun implements AutoCloseable {
  private final Workspace workspace;
  private final OutputFolder folder;

  /** It closes the folder in the end. */
  public ArchiveRun(OutputFolder folder, Configuration conf, Settings settings, Console console)
      throws IOException {
    this.folder = folder;
    try {
      workspace = Workspace.open(conf, settings, console);
    } catch (IOException | RuntimeException failure) {
      folder.close();
      throw failure;
    }
  }

  public Workspace workspace() {
    return workspace;
  }

  public OutputFolder folder() {
    return folder;
  }

  /** The job's own output, in the workspace. */
  public Path written() {
    return workspace.path("written");
  }

  /**
   * A job whose mappers get the input's blocks.
   *
   * @param shuffleBytes about how much they will send in all
   */
  public Job newJob(String name, ArchiveInput input, long shuffleBytes, Class<?> code)
      throws IOException {
    Job job = workspace.newJob("phasor " + name, code, ArchiveRun.class, IntArrayList.class);
    int tasks = BlockInputFormat.configure(workspace, job, input);
    Engine.expectMapOutput(job.getConfiguration(), shuffleBytes / tasks);
    job.setOutputFormatClass(TextOutputFormat.class);
    FileOutputFormat.setOutputPath(job, written());
    FileOutputFormat.setCompressOutput(job, false);
    return job;
  }

  /** The job's files whose names start with a prefix, in order of name. */
  public List<Path> parts(String prefix) throws IOException {
    return Stream.of(
            written()
                .getFileSystem(workspace.conf())
                .listStatus(written(), path -> path.getName().startsWith(prefix)))
        .map(FileStatus::getPath)
        .sorted()
        .toList();
  }

  public void copy(Path part, OutputStream out) throws IOException {
    try (InputStream in = part.getFileSystem(workspace.conf()).open(part)) {
      in.transferTo(out);
    }
  }

  @Override
  public void close() {
    try (workspace) {
      folder.close();
    }
  }
}
