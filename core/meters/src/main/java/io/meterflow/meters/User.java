package io.meterflow.meters;

/** The customer behind a meter. */
public record User(String key, String name) {
  public static final User NONE = new User("", "");
}
