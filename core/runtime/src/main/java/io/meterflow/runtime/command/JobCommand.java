package io.meterflow.runtime.command;

import io.meterflow.runtime.cluster.Cluster;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.job.FirstSubmission;
import io.meterflow.runtime.job.PlainLocalFileSystem;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.util.Tool;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that runs jobs. It is also a Hadoop Tool, so `hadoop jar` takes the same arguments. */
public abstract class JobCommand extends Configured implements Tool, Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private SettingOptions settingOptions;

  @Mixin HelpOption help;

  /** Does the work. A {@link BadInputException} ends the command with status 2. */
  protected abstract void execute(Settings settings, Console console)
      throws IOException, InterruptedException;

  @Override
  public final int run(String[] arguments) {
    return Commands.run(() -> new CommandLine(this), arguments);
  }

  /** Does the work inside a larger program, which has the settings and hears of any failure. */
  public final void runWith(Configuration conf, Settings settings, Console console)
      throws IOException, InterruptedException {
    setConf(conf);
    execute(settings, console);
  }

  @Override
  public final Integer call() throws IOException, InterruptedException {
    Console console = Console.of(spec.commandLine());
    execute(settingOptions.load(console), console);
    return 0;
  }

  /**
   * Hadoop's configuration for a job on files. Under `hadoop jar` it is the cluster's. Otherwise
   * the job runs in process on local paths, unless it is sent to YARN.
   */
  protected final Configuration fileJobConf(Settings settings, boolean yarn) {
    FirstSubmission.prepare();
    Configuration conf = getConf() == null ? new Configuration() : new Configuration(getConf());
    if (yarn) {
      conf = Cluster.find(conf, settings).conf();
      Cluster.requireSharedFiles(conf, "--yarn");
      conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
      Places.lookLocallyFirst(conf);
    } else if (getConf() == null) {
      conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
      conf.set(FileSystem.FS_DEFAULT_NAME_KEY, FileSystem.DEFAULT_FS);
    }
    settings.applyTo(conf);
    PlainLocalFileSystem.install(conf);
    return conf;
  }
}
