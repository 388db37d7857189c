package io.meterflow.operations;

import io.meterflow.meters.DayRange;
import io.meterflow.operations.oozie.Jobs;
import io.meterflow.operations.oozie.Oozie;
import io.meterflow.operations.release.Release;
import io.meterflow.operations.status.Watch;
import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import org.apache.oozie.client.OozieClient;

/** One workflow job over a range of days. */
final class Submission {
  private Submission() {}

  static void run(Site site, DayRange days, boolean restate, boolean wait, boolean dryRun)
      throws IOException, InterruptedException {
    Oozie oozie = site.oozie();
    Release release = site.release(dryRun);
    site.requireReady(release.settings());
    String name = site.root().workflow().label();
    String what = name + " for " + days + " from the release " + release.name();
    if (dryRun) {
      site.console().print("Would submit " + what + ".");
      return;
    }
    Properties job =
        Oozie.job(
            Map.of(
                OozieClient.APP_PATH,
                release.folder() + "/workflows/" + name,
                "day",
                days.first().toString(),
                "lastDay",
                days.last().toString(),
                "restate",
                Boolean.toString(restate)));
    String id = oozie.ask(client -> client.run(job));
    site.console().print("Submitted " + what + ": " + id);
    if (wait) {
      new Watch(site.root(), new Jobs(oozie, site.root()), site.console()).run(id, days);
    }
  }
}
