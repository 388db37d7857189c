package io.meterflow.forecast;

import io.meterflow.results.Column;
import io.meterflow.results.ResultFormat;
import io.meterflow.runtime.job.Listing;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.Rows;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** What a finished job left, and the folder that its files go to. */
record Results(
    ForecastPlan plan,
    int firstDay,
    ZoneId zone,
    Path jobOutput,
    OutputFolder folder,
    ResultFormat format,
    Configuration conf) {
  List<ForecastPlan.Stretch> stretches() {
    return plan.stretches(firstDay, zone);
  }

  void read(Listing listing, Listing.Visitor visitor) throws IOException {
    listing.read(conf, jobOutput, visitor);
  }

  /** The name has no extension. */
  Rows create(String name, List<Column> columns) throws IOException {
    return format.create(folder.draft(format.fileName(name)), columns, conf);
  }
}
