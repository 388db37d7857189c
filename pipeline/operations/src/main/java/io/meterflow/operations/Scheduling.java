package io.meterflow.operations;

import io.meterflow.operations.oozie.Coordinator;
import io.meterflow.operations.oozie.Jobs;
import io.meterflow.operations.oozie.Oozie;
import io.meterflow.operations.oozie.Schedule;
import io.meterflow.operations.release.Release;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.ReportedFailure;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/** Gets some days scheduled, so that no day has two coordinators. */
record Scheduling(
    Site site, Oozie oozie, String name, Schedule wanted, Release release, boolean dryRun) {
  /** Returns the coordinator's id, unless a dry run stopped short of making it. */
  Optional<String> run() throws IOException {
    List<Coordinator> rivals = rivals();
    if (rivals.isEmpty()) {
      return start();
    }
    Coordinator other = rivals.get(0);
    Schedule has = other.schedule();
    boolean sameKind = rivals.size() == 1 && other.job().getAppName().equals(name);
    if (sameKind && has.includes(wanted)) {
      site.console()
          .print(
              other.isLive()
                  ? "Those days are scheduled already, by the " + other + "."
                  : "Those days have been run, by the "
                      + other
                      + ". 'meterflow rerun' runs them again.");
    } else if (sameKind && has.hasZoneOf(wanted) && has.days().contains(wanted.days().first())) {
      extend(other);
    } else {
      throw new BadInputException(
          "Some of those days belong to the "
              + other
              + ". "
              + (other.isLive() ? "End it with 'meterflow kill', schedule" : "Schedule")
              + " other days, or run these with 'meterflow rerun'.");
    }
    return Optional.of(other.id());
  }

  private List<Coordinator> rivals() throws IOException {
    return new Jobs(oozie, site.root())
        .coordinators().stream()
            .filter(other -> !other.wasCutShort() && other.schedule().overlaps(wanted))
            .toList();
  }

  private Optional<String> start() throws IOException {
    String what = name + " for " + wanted + " from the release " + release.name();
    if (dryRun) {
      site.console().print("Would schedule " + what + ".");
      return Optional.empty();
    }
    Properties job = Coordinator.submission(name, wanted, release.folder());
    String id = oozie.ask(client -> client.run(job));
    // Of two commands at the same moment, the later gives way.
    if (!rivals().stream().findFirst().map(Coordinator::id).orElse(id).equals(id)) {
      oozie.tell(client -> client.kill(id));
      throw new ReportedFailure(
          "Another command scheduled some of those days at the same moment. See 'meterflow"
              + " status'.");
    }
    site.console().print("Scheduled " + what + ": " + id);
    return Optional.of(id);
  }

  private void extend(Coordinator other) throws IOException {
    if (!dryRun) {
      oozie.tell(client -> client.change(other.id(), "endtime=" + wanted.parameters().get("end")));
    }
    site.console()
        .print(
            (dryRun ? "Would extend the " : "Extended the ")
                + other
                + ", "
                + (wanted.days().last().equals(Schedule.FOR_EVER)
                    ? "with no end"
                    : "to " + wanted.days().last())
                + ". It runs the release "
                + other.release()
                + ".");
  }
}
