package io.meterflow.meters;

/** What explains a register that fell. */
public enum RegisterEvent {
  /** A reading below a level to which the register soon returned. It is set aside. */
  DIP("dip"),
  /** A reading above a level from which the register then went on. It is set aside. */
  SPIKE("spike"),
  /** The register passed its capacity. */
  WRAP("wrap"),
  /** The meter was replaced by one that started at 0. */
  NEW_METER("new meter"),
  /** None of the others. The difference is negative, so that the total stays true. */
  FALL("fall");

  private final String label;

  RegisterEvent(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  public boolean setsAside() {
    return this == DIP || this == SPIKE;
  }
}
