package io.meterflow.meters;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The customer behind each meter. */
public final class Users {
  /** One string for each user, since a fleet has millions. The key ends at the first NUL. */
  private final Map<String, String> bySerial = new HashMap<>();

  /** Returns whether this took the meter from another user. */
  public boolean assign(String serial, User user) {
    String joined = user.key() + '\0' + user.name();
    String before = bySerial.put(serial, joined);
    return before != null && !before.equals(joined);
  }

  public User of(String serial) {
    String joined = bySerial.get(serial);
    return joined == null
        ? User.NONE
        : new User(joined.substring(0, joined.indexOf(0)), joined.substring(joined.indexOf(0) + 1));
  }

  public Set<String> serials() {
    return bySerial.keySet();
  }

  public boolean isEmpty() {
    return bySerial.isEmpty();
  }
}
