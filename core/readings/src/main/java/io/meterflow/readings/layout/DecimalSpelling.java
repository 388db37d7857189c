package io.meterflow.readings.layout;

import io.meterflow.readings.Role;
import io.meterflow.readings.value.Amounts;
import io.meterflow.readings.value.DecimalMark;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Whether 1.234 is about one or about a thousand. */
final class DecimalSpelling extends Spelling<DecimalMark> {
  DecimalSpelling() {
    super(DecimalMark.POINT, DecimalMark.COMMA);
  }

  @Override
  List<String> texts(Columns columns, List<String> line) {
    return List.of(columns.text(Role.REGISTER, line), columns.text(Role.DIFFERENCE, line));
  }

  @Override
  OptionalDouble read(String text, DecimalMark mark) {
    long amount = Amounts.parse(text, mark);
    return amount == Amounts.INVALID || amount == Amounts.ABSENT
        ? OptionalDouble.empty()
        : OptionalDouble.of(Amounts.toDouble(amount));
  }

  /** Where commas separate the fields, and in DAIAD's own files, a point is a decimal point. */
  @Override
  Optional<DecimalMark> customary(String text, Shape shape) {
    boolean pointed =
        text.contains(".") && (shape.separator() == ',' || shape.columns().header().isEmpty());
    return pointed ? Optional.of(DecimalMark.POINT) : Optional.empty();
  }

  @Override
  String question(String text) {
    return "its numbers do not show whether "
        + text
        + " has a fraction or groups thousands. Set input.decimal to point or comma.";
  }
}
