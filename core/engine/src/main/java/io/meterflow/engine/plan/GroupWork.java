package io.meterflow.engine.plan;

import io.meterflow.meters.DaySet;

/**
 * What a run does for one group. It also writes the days, weeks, months and years of both sets.
 *
 * @param folded the days whose hours it folds from all members
 * @param patched the days whose hour rows it corrects for the changed members alone
 */
public record GroupWork(DaySet folded, DaySet patched) {
  public DaySet covered() {
    return folded.or(patched);
  }
}
