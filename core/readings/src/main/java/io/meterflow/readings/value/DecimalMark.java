package io.meterflow.readings.value;

/** What parts a number's whole from its fraction. The other mark may then group thousands. */
public enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.');

  final char symbol;
  final char grouping;

  DecimalMark(char symbol, char grouping) {
    this.symbol = symbol;
    this.grouping = grouping;
  }
}
