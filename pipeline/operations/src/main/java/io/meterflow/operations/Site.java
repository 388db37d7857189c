package io.meterflow.operations;

import io.meterflow.operations.oozie.Jobs;
import io.meterflow.operations.oozie.Oozie;
import io.meterflow.operations.release.Deployment;
import io.meterflow.operations.release.Release;
import io.meterflow.operations.status.Board;
import io.meterflow.pipeline.Members;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.SavedSearch;
import io.meterflow.pipeline.Workflow;
import io.meterflow.runtime.cluster.Cluster;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** The cluster that a command works on, and a workflow's root there. */
record Site(Settings settings, Configuration conf, Root root, Console console) {
  static Site open(Workflow workflow, Settings settings, Console console) throws IOException {
    Configuration conf = Cluster.find(new Configuration(), settings).conf();
    Cluster.requireSharedFiles(conf, "A workflow");
    return new Site(settings, conf, Root.of(workflow, settings, conf), console);
  }

  Oozie oozie() throws IOException {
    return Oozie.connect(settings, conf);
  }

  /** How the days stand. A root that has no release has no jobs on Oozie either. */
  Board board() throws IOException {
    return new Board(
        root,
        Release.newest(root).isEmpty() ? Optional.empty() : Optional.of(new Jobs(oozie(), root)));
  }

  /** The newest release. If there is none, this deploys the first, or in a dry run says so. */
  Release release(boolean dryRun) throws IOException, InterruptedException {
    Optional<Release> newest = Release.newest(root);
    if (newest.isPresent()) {
      newest.get().requireHas(settings);
      return newest.get();
    }
    return deploy(dryRun);
  }

  Release deploy(boolean dryRun) throws IOException, InterruptedException {
    Optional<Release> previous = Release.newest(root);
    if (previous.isPresent()) {
      DroppedSettings.check(
          previous.get().name(), previous.get().settings().all(), settings, console);
    } else {
      DroppedSettings.checkLastRun(root, settings, console);
    }
    Deployment deployment = new Deployment(root, settings, conf);
    if (!dryRun) {
      deployment.upload();
    }
    console.print(
        (dryRun ? "Would deploy " : "Deployed ")
            + Words.counted(deployment.fileCount(), "file")
            + " and "
            + Words.counted(settings.all().size(), "setting")
            + " to "
            + deployment.release().folder());
    return deployment.release();
  }

  /** Throws if a run would fail at once for want of something that the user must supply. */
  void requireReady(Settings ofRun) throws IOException {
    if (root.workflow() == Workflow.METER_DAILY || root.workflow() == Workflow.METER_USAGE) {
      Members.current(root);
    } else if (root.workflow() == Workflow.RECORD_FINDER) {
      SavedSearch.from(ofRun);
    }
  }
}
