package io.meterflow.operations;

import io.meterflow.operations.oozie.Coordinator;
import io.meterflow.pipeline.Workflow;
import io.meterflow.runtime.BadInputException;
import java.util.Iterator;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Parameters;

/** The parameter that names a workflow, or a coordinator of it. */
final class WorkflowName {
  @Parameters(
      arity = "0..1",
      paramLabel = "WORKFLOW",
      completionCandidates = Candidates.class,
      description = "${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
  private String name = Workflow.METER_DAILY.label();

  String coordinator() {
    return name.toLowerCase(Locale.ROOT);
  }

  /** If not, the name is only a coordinator's, and stands for no other jobs of the workflow. */
  boolean isOfWorkflow() {
    return coordinator().equals(workflow().label());
  }

  boolean includes(Coordinator other) {
    return isOfWorkflow() || other.job().getAppName().equals(coordinator());
  }

  Workflow workflow() {
    return Stream.of(Workflow.values())
        .filter(workflow -> workflow.coordinators().contains(coordinator()))
        .findAny()
        .orElseThrow(
            () ->
                new BadInputException(
                    "There is no workflow "
                        + BadInputException.quote(name)
                        + ". Give one of "
                        + String.join(", ", new Candidates())
                        + "."));
  }

  static final class Candidates implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(Workflow.values())
          .flatMap(workflow -> workflow.coordinators().stream())
          .iterator();
    }
  }
}
