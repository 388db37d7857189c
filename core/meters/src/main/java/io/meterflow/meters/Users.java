package io.meterflow.meters;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The customer behind each meter. */
public final class Users {
  private final Serials serials = new Serials();

  /** Each user as UTF-8, end to end for the reason that the serials are. A NUL ends the key. */
  private byte[] texts = {};

  private int filled;

  /** For each serial, where its user starts and ends. */
  private int[] bounds = {};

  private final Map<String, Timeline<User>> dated = new HashMap<>(0);

  private final Set<String> contested = new LinkedHashSet<>(0);

  /** Notes that a meter was given several users, with no days to tell them apart. */
  public void contest(String serial) {
    contested.add(serial);
  }

  /** The serials of such meters. Each has the last of its users. */
  public Set<String> contested() {
    return contested;
  }

  /** For a meter whose users have dates. On other days it has none. */
  public void assign(String serial, Timeline<User> users) {
    dated.put(serial, users.or(Timeline.always(User.NONE)));
    assign(serial, users.last(DaySet.FIRST, DaySet.LAST).orElse(User.NONE));
  }

  /** The serials of such meters. */
  public Set<String> dated() {
    return dated.keySet();
  }

  /** It has a value for every day. */
  public Timeline<User> timeline(String serial) {
    Timeline<User> own = dated.get(serial);
    return own == null ? Timeline.always(of(serial)) : own;
  }

  /** Returns whether this took the meter from another user. */
  public boolean assign(String serial, User user) {
    boolean taken = serials.contains(serial) && !of(serial).equals(user);
    int number = serials.numberOf(serial);
    byte[] text = (user.key() + '\0' + user.name()).getBytes(UTF_8);
    int end = Math.addExact(filled, text.length);
    if (end > texts.length) {
      texts = Arrays.copyOf(texts, Math.max(end, end + end / 2));
    }
    if (2 * number == bounds.length) {
      bounds = Arrays.copyOf(bounds, 4 * number + 2);
    }
    System.arraycopy(text, 0, texts, filled, text.length);
    bounds[2 * number] = filled;
    bounds[2 * number + 1] = end;
    filled = end;
    return taken;
  }

  /** A meter's latest user. */
  public User of(String serial) {
    int number = serials.indexOf(serial);
    if (number < 0) {
      return User.NONE;
    }
    String joined =
        new String(texts, bounds[2 * number], bounds[2 * number + 1] - bounds[2 * number], UTF_8);
    return new User(
        joined.substring(0, joined.indexOf(0)), joined.substring(joined.indexOf(0) + 1));
  }

  public List<String> serials() {
    return serials;
  }

  public boolean isEmpty() {
    return serials.isEmpty();
  }
}
