package io.meterflow.readings;

import io.meterflow.meters.Unit;
import io.meterflow.meters.Units;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;

/** What to tell a user whose values do not all state a unit. */
public final class UnitWarnings {
  private UnitWarnings() {}

  public static void ifAssumed(Units units, Console console) {
    if (units.isAssumed()) {
      console.warn(
          "Some values state no unit, and others state "
              + units
              + ". Those with none are taken to be in "
              + Unit.symbolOf(units.ofTotals())
              + ". If they are not, set meterflow.unit to their unit.");
    }
  }

  /** Throws if {@link io.meterflow.meters.UnitMatch} finds more meters far apart than alike. */
  public static void refuseIfFarApart(long alike, long farApart, Units units) {
    if (farApart > alike && units.isAssumed() && units.chosen().isEmpty()) {
      throw new BadInputException(
          "Some values state no unit, and others state "
              + units
              + ". In the same meters, one kind is over 100 times as large as the other, so they"
              + " seem to be in different units. Nothing was written. If the values with no unit"
              + " are in the files, give their unit with input.unit. If they are stored already,"
              + " give it with meterflow.unit.");
    }
  }
}
