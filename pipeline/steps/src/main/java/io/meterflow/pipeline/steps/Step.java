package io.meterflow.pipeline.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.meters.Dataset;
import io.meterflow.pipeline.Members;
import io.meterflow.pipeline.PipelineSettings;
import io.meterflow.pipeline.PropertyFiles;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.RunDays;
import io.meterflow.pipeline.RunFolder;
import io.meterflow.pipeline.Workflow;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Causes;
import io.meterflow.runtime.Versions;
import io.meterflow.runtime.command.Commands;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The main class of every action. Its first argument is the action's name. Oozie retries an
 * exception and not an exit status, so bad input is the one and any other fault the other.
 */
public final class Step {
  private static final String PARAMETER = "meterflow.run.";

  private Step() {}

  public static void main(String[] arguments) throws IOException {
    String step = arguments[0];
    // On such a Hadoop no note can be written, and only an exception carries a message to Oozie.
    Versions.requireHadoop();
    Configuration conf = OozieAction.conf();
    Path release = new Path(conf.get(PARAMETER + "release"));
    Settings settings =
        Members.inUtf8(
                Settings.DEFAULTS.withAll(
                    PropertyFiles.read(
                        release.getFileSystem(conf), new Path(release, Root.RELEASE_SETTINGS))))
            .with("meterflow.root", conf.get(PARAMETER + "root"));
    Workflow workflow = Parsers.choice(Workflow.class).apply(conf.get(PARAMETER + "workflow"));
    RunFolder folder = new RunFolder(Root.of(workflow, settings, conf), conf.get(PARAMETER + "id"));

    PrintWriter out = new PrintWriter(System.out, false, UTF_8);
    Console console = new Console(out, out, false);
    Supplier<CurrentRun> run =
        () ->
            new CurrentRun(
                folder,
                RunDays.parse(conf.get(PARAMETER + "day"), conf.get(PARAMETER + "last-day")),
                conf.getBoolean(PARAMETER + "restate", false),
                settings,
                conf,
                console);
    try {
      if (step.equals("explain")) {
        ExplainStep.run(folder, run, arguments[1], arguments[2]);
      } else {
        folder.note(ExplainStep.refusalOf(step), Map.of());
        run.get().logged(step, logged -> run(step, logged));
      }
    } catch (IOException | InterruptedException | RuntimeException | LinkageError failure) {
      String cause = CurrentRun.causeOf(failure);
      console.error(cause);
      if (!(failure instanceof BadInputException)
          && Versions.explain(Causes.of(failure)).isEmpty()) {
        // Oozie shows this message, and an interruption has none of its own.
        throw new IOException(cause, failure);
      }
      folder.note(ExplainStep.refusalOf(step), Map.of(ExplainStep.CAUSE, cause));
      System.exit(Commands.BAD_INPUT);
    }
  }

  private static void run(String step, CurrentRun run) throws IOException, InterruptedException {
    switch (step) {
      case "check" -> {
        if (run.cluster().getBoolean(PARAMETER + "awaited", false)) {
          CheckStep.requireDelivery(run);
        }
        CheckStep.run(run, Parsers.day(run.cluster().get(PARAMETER + "first-scheduled-day")));
        List<Dataset> toIngest = CheckStep.datasetsToIngest(run);
        Map<String, String> choices = new HashMap<>();
        Dataset.ALL.forEach(
            dataset -> choices.put(dataset.label(), Boolean.toString(toIngest.contains(dataset))));
        choices.put(
            "make-forecasts", Boolean.toString(PipelineSettings.makesForecasts(run.settings())));
        OozieAction.output(choices);
      }
      case "ingest-readings" -> TableSteps.ingest(run, Dataset.READINGS);
      case "ingest-forecasts" -> TableSteps.ingest(run, Dataset.FORECASTS);
      case "aggregate" -> TableSteps.aggregate(run);
      case "forecast" -> ForecastStep.run(run);
      case "export" ->
          OozieAction.output(
              Map.of(
                  "incomplete",
                  StringEscapeUtils.escapeXml10(
                      ExplainStep.shortened(String.join("\n", ExportStep.run(run))))));
      case "job" -> JobStep.run(run);
      default ->
          throw new BadInputException("There is no step " + BadInputException.quote(step) + ".");
    }
  }
}
