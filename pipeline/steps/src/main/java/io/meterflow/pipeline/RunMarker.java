package io.meterflow.pipeline;

import io.meterflow.meters.DayRange;
import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.WorkingFolder;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * What tells other commands of a run that Oozie knows nothing of. It is a folder whose name holds
 * the run's id and days, and which goes when the run ends.
 *
 * @param live false if the run's process died and left the marker behind
 */
public record RunMarker(String id, DayRange days, boolean live) {
  private static final DateTimeFormatter START =
      DateTimeFormatter.ofPattern("uuuuMMddHHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final Pattern PREFIX = Pattern.compile("([^_]+)_([\\d-]+)_([\\d-]+)_");

  public static RunMarker ofNewRun(DayRange days) {
    String start = START.format(Instant.now());
    return new RunMarker(start + "-" + ProcessHandle.current().pid() + "-run", days, true);
  }

  public Instant started() {
    return START.parse(id.substring(0, id.indexOf('-')), Instant::from);
  }

  /** Puts it in place until the result is closed, and clears those of dead runs of its days. */
  public WorkingFolder place(Root root) throws IOException {
    for (RunMarker other : all(root)) {
      if (other.days.overlaps(days)) {
        other.abandoned(root).forEach(stale -> WorkingFolder.remove(root.fs(), stale));
      }
    }
    return WorkingFolder.draft(root.fs(), folder(root), prefix());
  }

  public static List<RunMarker> all(Root root) throws IOException {
    List<RunMarker> markers = new ArrayList<>();
    if (root.fs().exists(folder(root))) {
      for (FileStatus entry : root.fs().listStatus(folder(root))) {
        Matcher name = PREFIX.matcher(entry.getPath().getName());
        if (name.lookingAt()) {
          RunMarker found =
              new RunMarker(name.group(1), RunDays.parse(name.group(2), name.group(3)), true);
          markers.add(new RunMarker(found.id, found.days, found.abandoned(root).isEmpty()));
        }
      }
    }
    return markers;
  }

  private List<OwnedPaths.Abandoned> abandoned(Root root) throws IOException {
    return OwnedPaths.abandoned(root.fs(), folder(root), prefix());
  }

  private String prefix() {
    return id + "_" + days.first() + "_" + days.last() + "_";
  }

  private static Path folder(Root root) {
    return root.state("running");
  }
}
