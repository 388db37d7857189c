package io.meterflow.plugoutliers.text;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.util.List;

/** How a file's lines are to be read. */
public final class PlugLayout {
  final List<PlugField> columns;
  final char separator;
  final char decimalMark;
  final boolean decimalLoads;
  final long timeUnitsPerSecond;

  /** The titles, the header and a row of units. They are passed over wherever they stand. */
  final List<String> heading;

  PlugLayout(
      List<PlugField> columns,
      char separator,
      char decimalMark,
      boolean decimalLoads,
      long timeUnitsPerSecond,
      List<String> heading) {
    this.columns = columns;
    this.separator = separator;
    this.decimalMark = decimalMark;
    this.decimalLoads = decimalLoads;
    this.timeUnitsPerSecond = timeUnitsPerSecond;
    this.heading = heading;
  }

  public void pack(Packer out) {
    out.list(columns, (field, packer) -> packer.text(field.name()))
        .count(separator)
        .count(decimalMark)
        .flag(decimalLoads)
        .count(timeUnitsPerSecond)
        .list(heading, (line, packer) -> packer.text(line));
  }

  public static PlugLayout unpack(Unpacker in) {
    return new PlugLayout(
        in.list(field -> PlugField.valueOf(field.text())),
        (char) in.count(),
        (char) in.count(),
        in.flag(),
        in.count(),
        in.list(Unpacker::text));
  }
}
