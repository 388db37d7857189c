package io.meterflow.recordfinder.job;

import io.meterflow.recordfinder.Script;
import io.meterflow.recordfinder.avro.Codec;
import io.meterflow.recordfinder.scripts.BuiltIn;
import io.meterflow.recordfinder.scripts.UserScript;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.output.Parts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.objectweb.asm.ClassWriter;

/** Runs a search as a job of map tasks, and then the script's reducer in this process. */
public final class FindJob {
  /** The results last as long as the workspace. */
  public record Found(long scanned, long matched, Results results) {}

  private FindJob() {}

  public static Found run(Workspace workspace, Search search, List<FileStatus> files)
      throws IOException, InterruptedException {
    Configuration conf = workspace.conf();
    Found mapped =
        files.isEmpty()
            ? new Found(0, 0, new Results(conf, List.of()))
            : map(workspace, search, files);
    if (search.finder() instanceof BuiltIn && search.finder() != BuiltIn.COUNTER) {
      return mapped;
    }
    Path reduced = workspace.path("results");
    try (JsonLines results = new JsonLines(reduced, conf)) {
      if (search.finder() instanceof UserScript user) {
        reduce(user, search, mapped.results(), results);
      } else {
        results.accept(mapped.matched());
      }
    }
    return new Found(mapped.scanned(), mapped.matched(), new Results(conf, List.of(reduced)));
  }

  private static Found map(Workspace workspace, Search search, List<FileStatus> files)
      throws IOException, InterruptedException {
    List<Class<?>> code = new ArrayList<>(List.of(FindMapper.class));
    if (!Engine.inProcess(workspace.conf())) {
      code.addAll(Codec.libraries());
      code.add(ClassWriter.class);
      if (search.finder() instanceof UserScript user) {
        user.onClassPath().forEach(code::add);
      }
    }
    Job job = workspace.newJob("find", code.toArray(Class<?>[]::new));
    Search.CACHED.attach(workspace, job, search);
    PiecesInputFormat.configure(workspace, job, files);
    job.setMapperClass(FindMapper.class);
    job.setNumReduceTasks(0);
    Path output = workspace.path("mapped");
    LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
    FileOutputFormat.setOutputPath(job, output);

    Counters counters = workspace.run(job, "Searching");
    List<FileStatus> parts =
        Parts.list(output.getFileSystem(workspace.conf()), output, FindMapper.PREFIX);
    return new Found(
        counters.findCounter(FindMapper.Records.SCANNED).getValue(),
        counters.findCounter(FindMapper.Records.MATCHED).getValue(),
        new Results(workspace.conf(), parts.stream().map(FileStatus::getPath).toList()));
  }

  private static void reduce(UserScript user, Search search, Results mapped, JsonLines results)
      throws IOException {
    Script script = user.start(search.specJson());
    try (Results.Values values = mapped.values()) {
      JsonLines.blameScript(user, () -> "in its reducer", () -> script.reduce(values, results));
    }
  }
}
