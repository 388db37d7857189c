package io.meterflow.readings.series;

import io.meterflow.meters.Channel;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Divides a meter's lines by channel. */
final class Channels {
  /**
   * A step from one tariff to another is like those within one if it is at most so many times as
   * large.
   */
  private static final double LIKE_STEP = 10;

  private Channels() {}

  static Map<Channel, MeterLines> split(MeterLines lines) {
    if (lines.hasOneChannel()) {
      return Map.of(lines.meaning(0).channel(), lines);
    }
    int[] order = lines.inTimeOrder();
    Set<Channel.Direction> labelled = EnumSet.allOf(Channel.Direction.class);
    labelled.removeIf(direction -> !isOneRegister(lines, order, direction));
    Map<Channel, MeterLines> channels =
        new TreeMap<>(Comparator.comparing(Channel::direction).thenComparing(Channel::register));
    for (int index = 0; index < lines.size(); index++) {
      Channel own = lines.meaning(index).channel();
      channels
          .computeIfAbsent(
              labelled.contains(own.direction()) ? new Channel(own.direction(), "") : own,
              any -> lines.sibling())
          .addFrom(lines, index);
    }
    refuseUndirected(channels);
    return channels;
  }

  /** A meter's only channel is import. One of several may be export, and must not be added. */
  private static void refuseUndirected(Map<Channel, MeterLines> channels) {
    int added = 0;
    List<String> unknown = new ArrayList<>();
    for (Map.Entry<Channel, MeterLines> channel : channels.entrySet()) {
      String register = channel.getKey().register();
      if (channel.getKey().direction() == Channel.Direction.IMPORT
          && !register.isEmpty()
          && !register.equals(Channel.TOTAL)) {
        added++;
        if (channel.getValue().meaning(0).undirected()) {
          unknown.add(BadInputException.quote(register));
        }
      }
    }
    if (added > 1 && !unknown.isEmpty()) {
      throw new BadInputException(
          "A meter has several channels, and nothing tells the direction of "
              + Words.some(unknown, unknown.size(), 6)
              + ". Name those that are export with input.export-channels. If all are consumption,"
              + " set:\n"
              + "  input.export-channels=none");
    }
  }

  /**
   * Whether the tariffs only label the readings of one register, which runs on from one to the
   * next. Registers of their own would fall whenever the lower one's turn came.
   */
  private static boolean isOneRegister(MeterLines lines, int[] order, Channel.Direction direction) {
    Set<Channel> seen = new HashSet<>();
    int switches = 0;
    int falls = 0;
    double largestStep = 0;
    double largestJump = 0;
    int previous = -1;
    for (int index : order) {
      Channel channel = lines.meaning(index).channel();
      if (channel.direction() != direction || Double.isNaN(lines.register(index))) {
        continue;
      }
      seen.add(channel);
      double rise = previous < 0 ? 0 : lines.register(index) - lines.register(previous);
      if (previous < 0 || channel.equals(lines.meaning(previous).channel())) {
        largestStep = Math.max(largestStep, rise);
      } else if (lines.time(index) == lines.time(previous)) {
        return false;
      } else {
        switches++;
        falls += rise < 0 ? 1 : 0;
        largestJump = Math.max(largestJump, rise);
      }
      previous = index;
    }
    return 4 * falls < switches
        && (switches >= seen.size() || largestJump <= LIKE_STEP * largestStep);
  }
}
