package io.meterflow.aggregate.tables;

import io.meterflow.engine.plan.Request;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.pass.Rules;
import io.meterflow.runtime.settings.Settings;
import java.util.Optional;

/**
 * What the user asked of a run on tables. Paths are as they were typed.
 *
 * @param prune whether the rows of groups that are not in the groups file are removed
 */
public record TableRequest(
    Dataset dataset,
    String groups,
    Optional<String> users,
    Optional<String> holidays,
    Run run,
    boolean prune,
    Settings settings) {

  /** Makes the engine's request, once the rules have been read. */
  @FunctionalInterface
  public interface Run {
    Request under(Rules rules, int republishDays);
  }
}
