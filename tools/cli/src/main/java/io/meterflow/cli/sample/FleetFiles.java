package io.meterflow.cli.sample;

import io.meterflow.meters.Dataset;
import io.meterflow.runtime.command.Progress;
import io.meterflow.runtime.output.CsvRows;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.Rows;
import java.io.IOException;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Writes a fleet's files, in the layouts that DAIAD's platform uses. */
final class FleetFiles {
  private static final int SEGMENT_SPLITS = 3;

  private final Fleet fleet;
  private final OutputFolder folder;

  FleetFiles(Fleet fleet, OutputFolder folder) {
    this.fleet = fleet;
    this.folder = folder;
  }

  /** Each meter is in the utility, one of the areas and three segments. Some are also in a set. */
  void writeGroups() throws IOException {
    String utility = fleet.key("utility", 0);
    int metersInSets = fleet.sets() * Fleet.SET_SIZE;
    try (CsvRows rows = open("groups.csv")) {
      Rows.Cells zone = rows.encode(fleet.zone().getId());
      for (int meter = 0; meter < fleet.meters(); meter++) {
        SplittableRandom random = fleet.random("groups", meter);
        List<Rows.Cells> groups = new ArrayList<>();
        groups.add(rows.encode("UTILITY", utility, ""));
        groups.add(rows.encode("AREA", utility, fleet.key("area", random.nextInt(fleet.areas()))));
        // The customers are divided in three ways, into two, three and four segments.
        for (int split = 0; split < SEGMENT_SPLITS; split++) {
          groups.add(
              rows.encode("SEGMENT", fleet.key("segment " + split, random.nextInt(split + 2)), ""));
        }
        long setMember = (long) meter * metersInSets / fleet.meters();
        if (setMember < (meter + 1L) * metersInSets / fleet.meters()) {
          groups.add(rows.encode("SET", fleet.key("set", (int) (setMember % fleet.sets())), ""));
        }
        Rows.Cells serial = rows.encode(fleet.serial(meter));
        for (Rows.Cells group : groups) {
          rows.cells(group).cells(serial).cells(zone).endRow();
        }
      }
    }
  }

  void writeUsers() throws IOException {
    try (CsvRows rows = open("users.csv")) {
      for (int meter = 0; meter < fleet.meters(); meter++) {
        String number = Integer.toString(meter + 1);
        rows.text(
                fleet.serial(meter),
                fleet.key("user", meter),
                "user" + number + "@example.org",
                "Customer",
                number)
            .endRow();
      }
    }
  }

  /** Writes a line for each meter and step, in time order as a head-end does. Returns the lines. */
  long writeSeries(Dataset dataset, Progress progress) throws IOException {
    boolean readings = dataset == Dataset.READINGS;
    ZonedDateTime start = fleet.start().atStartOfDay(fleet.zone());
    long minutes =
        Duration.between(start, fleet.start().plusDays(fleet.days()).atStartOfDay(fleet.zone()))
            .toMinutes();
    int steps = (int) ((minutes + fleet.stepMinutes() - 1) / fleet.stepMinutes());
    try (CsvRows rows = open(dataset.label() + ".csv")) {
      rows.header(
          readings
              ? List.of("serial", "timestamp", "volume", "difference")
              : List.of("serial", "timestamp", "difference"));
      List<Household> households =
          IntStream.range(0, fleet.meters())
              .mapToObj(meter -> new Household(fleet, meter))
              .toList();
      List<Rows.Cells> serials =
          IntStream.range(0, fleet.meters())
              .mapToObj(meter -> rows.encode(fleet.serial(meter)))
              .toList();
      // Each meter reports at a second of its own within the step.
      int[] delays =
          IntStream.range(0, fleet.meters())
              .map(
                  meter ->
                      readings
                          ? fleet
                              .random("delay", meter)
                              .nextInt(Math.min(900, 60 * fleet.stepMinutes()))
                          : 0)
              .toArray();
      List<Dirt> dirt =
          IntStream.range(0, readings && fleet.dirty() ? fleet.meters() : 0)
              .mapToObj(meter -> new Dirt(fleet, meter))
              .toList();
      for (int step = 0; step < steps; step++) {
        ZonedDateTime time = start.plusMinutes((long) step * fleet.stepMinutes());
        double rhythm = Household.rhythm(time);
        Map<Integer, Rows.Cells> stamps = new HashMap<>();
        for (int meter = 0; meter < fleet.meters(); meter++) {
          Household household = households.get(meter);
          Dirt own = dirt.isEmpty() ? null : dirt.get(meter);
          if (readings && (!household.advance(step, rhythm) || (own != null && own.loses(step)))) {
            continue;
          }
          rows.cells(serials.get(meter))
              .cells(
                  stamps.computeIfAbsent(
                      own == null ? delays[meter] : own.delay(),
                      delay -> rows.encode(time.toInstant().plusSeconds(delay).toString())));
          if (readings) {
            rows.number(
                (own == null ? household.register() : own.shown(household.register())) / 10.0);
          }
          rows.number((readings ? household.takeDifference() : household.forecast(rhythm)) / 10.0)
              .endRow();
        }
        progress.update((step + 1.0) / steps);
      }
      return rows.rows();
    }
  }

  private CsvRows open(String name) throws IOException {
    return new CsvRows(folder.create(name), ';');
  }
}
