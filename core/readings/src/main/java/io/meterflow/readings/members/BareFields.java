package io.meterflow.readings.members;

import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldModifier;
import io.meterflow.readings.text.Limits;
import io.meterflow.readings.text.Row;

/** Cleans the fields of member files as those of readings are cleaned, so that serials match. */
final class BareFields implements FieldModifier {
  private final Row cleaner = new Row();

  static CsvRecordHandler handler() {
    return CsvRecordHandler.builder()
        .maxFields(Limits.LINE)
        .maxFieldSize(Limits.FIELD)
        .maxRecordSize(Limits.LINE)
        .fieldModifier(new BareFields())
        .build();
  }

  @Override
  public String modify(long line, int position, boolean quoted, String field) {
    return cleaner.bare(field);
  }
}
