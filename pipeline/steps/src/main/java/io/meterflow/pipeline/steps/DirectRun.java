package io.meterflow.pipeline.steps;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.pipeline.Members;
import io.meterflow.pipeline.PipelineSettings;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.RunFolder;
import io.meterflow.pipeline.RunMarker;
import io.meterflow.pipeline.Workflow;
import io.meterflow.runtime.Cleanup;
import io.meterflow.runtime.WorkingFolder;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** Runs a workflow's steps one after another in this process, with no Oozie and no retries. */
public final class DirectRun {
  private final CurrentRun run;

  private DirectRun(CurrentRun run) {
    this.run = run;
  }

  /** A failure is recorded for the days that it left unfinished, and then thrown. */
  public static void run(
      Root root,
      DayRange days,
      boolean restate,
      Settings settings,
      Configuration cluster,
      Console console)
      throws IOException, InterruptedException {
    RunMarker marker = RunMarker.ofNewRun(days);
    RunFolder folder = new RunFolder(root, marker.id());
    try (WorkingFolder running = marker.place(root)) {
      new DirectRun(
              new CurrentRun(folder, days, restate, Members.inUtf8(settings), cluster, console))
          .runSteps();
    }
  }

  private void runSteps() throws IOException, InterruptedException {
    if (run.root().workflow() != Workflow.METER_DAILY) {
      step("job", JobStep::run);
      return;
    }
    step("check", logged -> CheckStep.run(logged, run.days().first()));
    for (Dataset dataset : CheckStep.datasetsToIngest(run)) {
      step("ingest-" + dataset.label(), logged -> TableSteps.ingest(logged, dataset));
    }
    step("aggregate", TableSteps::aggregate);
    if (PipelineSettings.makesForecasts(run.settings())) {
      step("forecast", ForecastStep::run);
    }
    step("export", ExportStep::run);
  }

  private void step(String name, CurrentRun.Work work) throws IOException, InterruptedException {
    run.console().print("[" + name + "]");
    try {
      run.logged(name, work);
    } catch (IOException | InterruptedException | RuntimeException | Error failure) {
      try {
        if (!Cleanup.isEnding()) {
          ExplainStep.recordUnfinishedDays(run, name, CurrentRun.causeOf(failure));
          run.folder().dropMembers();
        }
      } catch (IOException alsoFailed) {
        failure.addSuppressed(alsoFailed);
      }
      throw failure;
    }
  }
}
