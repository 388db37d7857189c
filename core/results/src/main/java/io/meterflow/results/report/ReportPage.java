package io.meterflow.results.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Users;
import io.meterflow.results.ResultFormat;
import io.meterflow.results.ResultSettings;
import io.meterflow.results.report.ReportGroups.Part;
import io.meterflow.runtime.output.OutputFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Collects the report, and writes it as one page that needs nothing beside it. */
public final class ReportPage {
  public static final String NAME = "report.html";

  /** The file of a forecast's folder that has the groups' bands. */
  public static final String BANDS = "group-forecasts.csv";

  private static final String CHARTS = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final Pattern INCLUDE = Pattern.compile("/\\* include (\\S+) \\*/");
  private static final String DATA = "data.json";

  /** With the warnings and the scripts, the page stays under 5 MB. */
  private static final int BYTES_FOR_LISTS = 4_700_000;

  private static final int BYTES_FOR_WARNINGS = 20_000;

  private final Map<String, Object> data = new HashMap<>();
  private final ReportGroups groups;
  private final ReportAlerts alerts;
  private final ReportMeters meters;
  private final Bands bands;
  private final Rejections rejected;
  private final Rejections findings =
      new Rejections("set-aside.csv", List.of("serial", "time", "register", "reason"));
  private boolean filled;

  /** The dataset is the one whose totals and rankings the page shows. */
  public ReportPage(
      Dataset dataset, DayRange days, Membership membership, Users users, ResultSettings settings) {
    groups = new ReportGroups(membership, users);
    meters = new ReportMeters(users, groups, days);
    alerts = new ReportAlerts(groups, meters);
    bands = new Bands(groups, days);
    // A line of input may hold anything, a customer's name too.
    rejected =
        new Rejections(
            "rejected.csv",
            settings.names()
                ? List.of("file", "line", "reason", "text")
                : List.of("file", "line", "reason"));
    data.put("dataset", dataset.label());
    data.put("days", List.of(days.first().toEpochDay(), days.last().toEpochDay()));
    data.put("groupCount", membership.groups().size());
    data.put("full", groups.byPlace().size() < membership.groups().size());
  }

  public ReportGroups groups() {
    return groups;
  }

  public ReportAlerts alerts() {
    return alerts;
  }

  public ReportMeters meters() {
    return meters;
  }

  /** Adds what a folder's rejected.csv and set-aside.csv list. */
  public void addRejections(Path folder, Configuration conf) throws IOException {
    rejected.read(folder, conf);
    findings.read(folder, conf);
    data.put("input", Map.of("rejected", rejected.counts(), "findings", findings.counts()));
  }

  /**
   * Adds the bands of a {@link #BANDS} file, if it exists. A later file's replace those of the same
   * hours. A band is shown where its forecast is the one that the page has for that hour.
   */
  public void addBands(Path file, Configuration conf) throws IOException {
    bands.read(file, conf);
  }

  /** Decides what finds room, which is most of the work. Only warnings can be added after it. */
  public void fill() throws IOException {
    if (filled) {
      return;
    }
    filled = true;
    bands.handOn();
    Share days = new Share(groups.items(Part.DAYS));
    Map<String, Share> lists = new LinkedHashMap<>();
    lists.put("groups", days);
    lists.put("alerts", new Share(alerts.items()));
    lists.put("findings", new Share(findings.items()));
    lists.put("rejected", new Share(rejected.items()));
    lists.put("meters", new Share(meters.items()));
    lists.put("hours", new Share(groups.items(Part.RECENT_HOURS, Part.EARLIER_HOURS)));
    lists.put("rankings", new Share(groups.items(Part.LONG_RANKINGS, Part.SHORT_RANKINGS)));
    Share.fill(lists.values(), BYTES_FOR_LISTS);
    lists.forEach((name, share) -> data.put(name, share.items()));
    if (days.isCut()) {
      data.put("full", true);
    }
    data.put("unit", groups.unit());
    data.put("alertCounts", alerts.counts());
    data.put("readings", meters.facts());
  }

  public void write(OutputFolder folder, ResultFormat format, List<String> warnings)
      throws IOException {
    fill();
    // The lines after the first quote the input, which the page has a place for.
    Share notes =
        new Share(warnings.stream().map(text -> () -> text.lines().findFirst().orElse("")));
    Share.fill(List.of(notes), BYTES_FOR_WARNINGS);
    data.put("warnings", notes.items());
    data.put("extension", format.fileName(""));
    try (OutputStream out = folder.create(NAME)) {
      include(new String(resource(NAME), UTF_8), PageJson.of(data), out);
    }
  }

  private static void include(String template, PageJson.Raw data, OutputStream out)
      throws IOException {
    int copied = 0;
    for (Matcher include = INCLUDE.matcher(template); include.find(); copied = include.end()) {
      String name = include.group(1);
      out.write(template.substring(copied, include.start()).getBytes(UTF_8));
      if (name.equals(DATA)) {
        data.text().writeTo(out);
      } else {
        out.write(resource(name.startsWith("uPlot") ? CHARTS + name : name));
      }
    }
    out.write(template.substring(copied).getBytes(UTF_8));
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream in = requireNonNull(ReportPage.class.getResourceAsStream(name), name)) {
      return in.readAllBytes();
    }
  }
}
