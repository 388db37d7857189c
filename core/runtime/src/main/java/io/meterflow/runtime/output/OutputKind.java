package io.meterflow.runtime.output;

/** What an output folder holds. Each command has its own kind, and replaces no other. */
public enum OutputKind {
  AGGREGATES("meterflow aggregate"),
  EXPORT("meterflow export"),
  USAGE("meterflow usage"),
  FORECASTS("meterflow forecast"),
  INGEST_REPORT("meterflow ingest"),
  SAMPLE("meterflow sample"),
  RECORDS("the workflow record-finder"),
  PLUG_OUTLIERS("meterflow plugs outliers"),
  PHASOR_STATS("meterflow phasor stats"),
  PHASOR_COUNTS("meterflow phasor count"),
  PHASOR_DUMP("meterflow phasor dump"),
  PHASOR_ARCHIVES("meterflow phasor generate"),
  PHASOR_ANALYSIS("a phasor analysis");

  private final String writer;

  OutputKind(String writer) {
    this.writer = writer;
  }

  String writer() {
    return writer;
  }
}
