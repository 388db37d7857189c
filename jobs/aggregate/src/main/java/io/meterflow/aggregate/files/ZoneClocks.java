package io.meterflow.aggregate.files;

import io.meterflow.meters.Group;
import io.meterflow.meters.ZoneClock;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * The groups' clocks. Groups in one zone share one, so a meter is totalled once for all of them.
 */
final class ZoneClocks {
  private final List<ZoneClock> clocks = new ArrayList<>();
  private final int[] clockOfGroup;

  ZoneClocks(List<Group> groups) {
    Map<ZoneId, Integer> numbers = new HashMap<>();
    clockOfGroup =
        groups.stream()
            .mapToInt(
                group ->
                    numbers.computeIfAbsent(
                        group.zone(),
                        zone -> {
                          clocks.add(new ZoneClock(zone));
                          return clocks.size() - 1;
                        }))
            .toArray();
  }

  /** Divides some groups by zone. */
  void forEachZone(int[] groups, BiConsumer<ZoneClock, int[]> action) {
    IntArrayList left = new IntArrayList(groups);
    while (!left.isEmpty()) {
      int clock = clockOfGroup[left.getInt(0)];
      IntArrayList inZone = new IntArrayList(left);
      inZone.removeIf((int group) -> clockOfGroup[group] != clock);
      left.removeIf((int group) -> clockOfGroup[group] == clock);
      action.accept(clocks.get(clock), inZone.toIntArray());
    }
  }
}
