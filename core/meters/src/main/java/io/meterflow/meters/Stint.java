package io.meterflow.meters;

import java.util.Optional;

/**
 * Local days, both included, on which a meter belongs to a group.
 *
 * @param user its user on those days, if that is not today's
 */
public record Stint(int firstDay, int lastDay, Optional<User> user) {
  public boolean overlaps(int first, int last) {
    return firstDay <= last && lastDay >= first;
  }
}
