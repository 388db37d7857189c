package io.meterflow.readings.layout;

import io.meterflow.readings.Role;
import io.meterflow.readings.text.Names;
import java.util.List;
import java.util.Set;

/** The names under which columns are found without a setting. They are folded by {@link Names}. */
final class ColumnNames {
  /** Tried in turn, since a file may name both the meter and its customer. */
  static final List<Set<String>> SERIALS =
      List.of(
          Names.setOf("serial serialnumber serialno serialnr meterserial meterserialnumber"),
          Names.setOf("meter meterid meternumber meterno meternr"),
          Names.setOf("device deviceid nmi mpan mprn cups"),
          Names.setOf("userkey"));

  static final Set<String> TIMES =
      Names.setOf(
          "timestamp datetime ts time date day readingtime readingdate readingtimestamp"
              + " readingdatetime readtime readdate readat");
  static final Set<String> STARTS =
      Names.setOf(
          "start starttime startdate startdatetime intervalstart periodstart from fromdate"
              + " fromtime");
  static final Set<String> ENDS =
      Names.setOf("end endtime enddate enddatetime intervalend periodend to until todate totime");

  /** Names that some files give to a register, and others to an interval's consumption. */
  static final Set<String> VAGUE_REGISTERS = Names.setOf("volume reading");

  static final List<Set<String>> REGISTERS =
      List.of(
          Names.setOf(
              "register registervalue registerreading meterreading meterread meterindex cumulative"
                  + " volume reading"));
  static final List<Set<String>> DIFFERENCES =
      List.of(Names.setOf("difference diff delta consumption usage forecast"));

  /** Differences that run from the previous reading, and so have no holes. */
  static final Set<String> RUNNING_DIFFERENCES = Names.setOf("difference diff delta");

  /** The first names may hold NEM12's letters, and the others only words. */
  static final List<Set<String>> QUALITIES =
      List.of(
          Names.setOf("quality qualityflag qualitycode qualitymethod dataquality readingquality"),
          Names.setOf("status validationstatus readingstatus readingtype readtype flag"));

  /** Columns that never tell one meter from another. */
  static final Set<String> REMARKS =
      Names.setOf(
          "unit units uom quality status flag flags type note notes comment comments remark remarks"
              + " cost price tariff estimated temperature total sum dailytotal weekday");

  static final Set<String> TOTALS =
      Names.setOf(
          "total totals grandtotal subtotal sum totale totaal totales suma summe gesamt somme");

  private ColumnNames() {}

  static boolean isTime(String name) {
    return TIMES.contains(name) || STARTS.contains(name) || ENDS.contains(name);
  }

  static boolean isOf(Role role, String name) {
    return switch (role) {
      case SERIAL -> SERIALS.stream().anyMatch(names -> names.contains(name));
      case TIME -> isTime(name);
      case REGISTER -> REGISTERS.get(0).contains(name);
      case DIFFERENCE -> DIFFERENCES.get(0).contains(name);
      case BOUND, QUALITY -> false;
    };
  }
}
