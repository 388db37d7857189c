package io.meterflow.meters.validation;

/** What validation has to say of a value. The label is its reason in set-aside.csv. */
public enum Finding {
  /** A number that meters send in place of a value, such as 9999999. */
  ERROR_CODE("error code", true),
  /** Its date is far from those of the meter's other values. */
  WRONG_DATE("wrong date", true),
  /** A register below the meter's level. */
  DIP("dip", true),
  /** A register above the meter's level. */
  SPIKE("spike", true),
  /** Stated consumption that is hundreds of times the meter's highest. */
  IMPLAUSIBLE("implausible consumption", true),
  /** The meters file has no period of the meter at its time. */
  NOT_FITTED("not fitted", true),
  /** Its day is older than the store keeps. */
  EXPIRED("expired day", true),
  /** The register passed its capacity. */
  WRAP("wrap", false),
  /** The meter was replaced by one that started at 0. */
  NEW_METER("new meter", false),
  /** A counter that starts again from 0 every day, or as regularly. */
  RESTART("restart", false),
  /** The register moved to another level, and went on from there. */
  SWAP("swap", false),
  /** The register fell, and its difference is negative. */
  BACKWARDS("backwards", false),
  /** The same within a week of the last such fall. It is not listed again. */
  STILL_BACKWARDS("", false);

  private final String label;
  private final boolean setsAside;

  Finding(String label, boolean setsAside) {
    this.label = label;
    this.setsAside = setsAside;
  }

  public String label() {
    return label;
  }

  public boolean setsAside() {
    return setsAside;
  }

  public boolean isListed() {
    return !label.isEmpty();
  }
}
