package io.meterflow.phasor.stats;

import io.meterflow.phasor.job.BlockCommand;
import io.meterflow.phasor.job.BlockJob;
import io.meterflow.phasor.points.Point;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.output.OutputKind;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.mapreduce.Counters;
import picocli.CommandLine.Command;

/** The stats command. */
@Command(
    name = "stats",
    sortOptions = false,
    header = "Summarise each point by time block, and list events.",
    customSynopsis = "meterflow phasor stats PATH... --out DIR [OPTION...] [key=value...]",
    description = {
      "",
      "Writes blocks.csv, with each point's samples, minimum, maximum, mean, standard deviation and"
          + " completeness, and events.csv, with frequency excursions, flat lines and gaps. The"
          + " meterflow.phasor.* settings in conf/meterflow.properties say what an event is.",
      ""
    },
    footer = {
      "",
      "Examples:",
      "  meterflow phasor stats archives --out stats",
      "  meterflow phasor stats hdfs:///pmu --block 1m --points 1,4-7 --out minutes \\",
      "      --from 2024-03-01 --to 2024-03-01 meterflow.phasor.frequency.below-hz=0.1"
    })
public final class StatsCommand extends BlockCommand {
  private static final int BYTES_PER_STRETCH = 120;

  @Override
  protected OutputKind kind() {
    return OutputKind.PHASOR_STATS;
  }

  @Override
  protected void check(Settings settings) {
    Rules.from(settings);
  }

  @Override
  protected String runJob(BlockJob job, Map<Integer, Point> metadata, Console console)
      throws IOException, InterruptedException {
    job.pointsThat(id -> !metadata.containsKey(id))
        .ifPresent(
            points ->
                console.warn(
                    "No metadata describes "
                        + points
                        + ". Without a type there are no frequency excursions, and an angle gets a"
                        + " plain mean. Name a file with --metadata."));
    Counters counters =
        job.write(
            job.configure(
                "stats",
                StatsMapper.class,
                StatsReducer.class,
                job.pieces() * BYTES_PER_STRETCH,
                getClass()),
            "blocks.csv",
            BlockRows.COLUMNS);
    long events = Event.writeAll(job, "events.csv");
    return summary(counters, console) + " and " + Words.counted(events, "event");
  }
}
