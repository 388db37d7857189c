package io.meterflow.results;

/** A column of a result file. */
public record Column(String name, Type type) {
  public enum Type {
    TEXT,
    /** Empty text is absent. */
    OPTIONAL_TEXT,
    NUMBER,
    OPTIONAL_NUMBER,
    WHOLE,
    /** This and those below are given as ISO text, and have types of their own in Parquet. */
    DAY,
    LOCAL_TIME,
    OPTIONAL_INSTANT
  }

  public static Column text(String name) {
    return new Column(name, Type.TEXT);
  }

  public static Column optionalText(String name) {
    return new Column(name, Type.OPTIONAL_TEXT);
  }

  public static Column number(String name) {
    return new Column(name, Type.NUMBER);
  }

  public static Column whole(String name) {
    return new Column(name, Type.WHOLE);
  }

  public static Column optionalNumber(String name) {
    return new Column(name, Type.OPTIONAL_NUMBER);
  }
}
