package io.meterflow.pipeline.steps;

import io.meterflow.pipeline.RunDays;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Words;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The days of a run whose input was bad. They fail alone, and the run fails when the rest are done.
 */
record Refusals(SortedMap<String, String> causeByDay) {
  Refusals() {
    this(new TreeMap<>());
  }

  static Refusals of(CurrentRun run) throws IOException {
    return new Refusals(run.folder().noted("refused-days"));
  }

  void save(CurrentRun run) throws IOException {
    run.folder().note("refused-days", causeByDay);
  }

  /** Fails a day at once. One that the run was not asked for does not fail the run. */
  void add(CurrentRun run, String step, LocalDate day, BadInputException refusal)
      throws IOException {
    String cause = String.valueOf(refusal.getMessage());
    run.console().warn("Refused " + day + ". " + cause);
    run.recordFailure(day, step, cause);
    causeByDay.put(day.toString(), cause);
  }

  boolean has(LocalDate day) {
    return causeByDay.containsKey(day.toString());
  }

  void failIfAny(CurrentRun run) {
    List<String> days =
        RunDays.each(run.days()).stream().filter(this::has).map(LocalDate::toString).toList();
    if (!days.isEmpty()) {
      String which =
          run.days().first().equals(run.days().last())
              ? ""
              : "Refused " + Words.some(days, days.size(), 5) + ". ";
      throw new BadInputException(which + causeByDay.get(days.get(0)));
    }
  }

  void failIfAll(CurrentRun run) {
    if (RunDays.each(run.days()).stream().allMatch(this::has)) {
      failIfAny(run);
    }
  }
}
