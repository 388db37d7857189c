package io.meterflow.aggregate.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.readings.Count;
import io.meterflow.readings.Tally;
import io.meterflow.runtime.output.OutputFolder;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The summary for programs. */
final class SummaryJson {
  private SummaryJson() {}

  static void write(Summary summary, OutputFolder folder) throws IOException {
    try (JsonGenerator json =
        new JsonFactory()
            .createGenerator(folder.create("summary.json"))
            .useDefaultPrettyPrinter()) {
      json.writeStartObject();
      for (Map.Entry<Dataset, Tally> tally : summary.tallies().entrySet()) {
        json.writeObjectFieldStart(tally.getKey().label());
        json.writeNumberField("files", summary.files(tally.getKey()));
        for (Count count : Count.REPORTED) {
          json.writeNumberField(count.name().toLowerCase(Locale.ROOT), tally.getValue().get(count));
        }
        json.writeEndObject();
      }
      json.writeNumberField("groups", summary.groups());
      json.writeObjectFieldStart("meters_in_no_group");
      json.writeNumberField("count", summary.ungrouped().count());
      writeTexts(json, "serials", summary.ungrouped().serials());
      json.writeEndObject();
      writeFields(json, "rows_written", summary.rowsWritten());
      writeTexts(json, "warnings", summary.warnings());
      writeFields(json, "settings", settings(summary));
      Map<String, Long> millis = new LinkedHashMap<>();
      summary.timings().forEach((step, time) -> millis.put(step, time.toMillis()));
      writeFields(json, "timings_ms", millis);
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private static Map<String, String> settings(Summary summary) {
    Map<String, String> settings = summary.input().settings().given();
    settings.put("meterflow.zone", summary.zone().getId());
    settings.put("meterflow.top", Integer.toString(summary.rankingLength()));
    if (!summary.days().equals(DayRange.ALWAYS)) {
      settings.put("from", summary.days().first().toString());
      settings.put("to", summary.days().last().toString());
    }
    return settings;
  }

  private static void writeTexts(JsonGenerator json, String name, List<String> texts)
      throws IOException {
    json.writeFieldName(name);
    json.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }

  private static void writeFields(JsonGenerator json, String name, Map<String, ?> fields)
      throws IOException {
    json.writeObjectFieldStart(name);
    for (Map.Entry<String, ?> field : fields.entrySet()) {
      json.writeObjectField(field.getKey(), field.getValue());
    }
    json.writeEndObject();
  }
}
