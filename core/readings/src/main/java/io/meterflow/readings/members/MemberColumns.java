package io.meterflow.readings.members;

import de.siegmar.fastcsv.reader.CsvRecord;
import io.meterflow.readings.text.Limits;
import io.meterflow.readings.text.Names;
import io.meterflow.runtime.BadInputException;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Which column of a file of master data has each field, as its header says. */
final class MemberColumns {
  private static final int SHORTEST_MISSPELT = 5;

  /** The header names of each field, folded. */
  private final List<Set<String>> names;

  private final String expected;

  /** How many of the first fields need no header. */
  private final int standard;

  /** Where each field stands in this file, or -1. */
  private int[] positions;

  private Predicate<String> suspect = name -> false;
  private List<String> header = List.of();
  private Set<String> labelNames = Set.of();
  private int label = -1;

  MemberColumns(String expected, List<Set<String>> names, int standard) {
    this.expected = expected;
    this.names = names;
    this.standard = standard;
    positions = IntStream.range(0, names.size()).map(at -> at < standard ? at : -1).toArray();
  }

  void suspect(Predicate<String> unknownNames) {
    suspect = unknownNames;
  }

  void label(Set<String> names) {
    labelNames = names;
  }

  boolean hasHeader() {
    return !header.isEmpty();
  }

  boolean hasFirst(int fields) {
    return IntStream.of(positions).limit(fields).allMatch(at -> at >= 0);
  }

  /** In the standard order, and then the label. One that is absent is empty. */
  String[] fieldsOf(CsvRecord record) {
    String[] fields = new String[positions.length + (labelNames.isEmpty() ? 0 : 1)];
    for (int field = 0; field < fields.length; field++) {
      int at = field < positions.length ? positions[field] : label;
      fields[field] = at >= 0 && at < record.getFieldCount() ? record.getField(at) : "";
    }
    return fields;
  }

  /** How many of the standard fields a line is long enough for. */
  int present(CsvRecord record) {
    int present = 0;
    for (int field = 0; field < standard; field++) {
      present += positions[field] < record.getFieldCount() ? 1 : 0;
    }
    return present;
  }

  /** A value in no column of the header has slipped, as a decimal comma in a list would make it. */
  void refuseUnnamed(CsvRecord record) {
    for (int at = header.size(); standard == 0 && at < record.getFieldCount(); at++) {
      if (!record.getField(at).isEmpty()) {
        throw new IllegalArgumentException(
            "it has more fields than the header. Put a field in quotes if it holds the separator");
      }
    }
  }

  /** A misspelt name would leave its column out in silence. */
  private void refuseMisspelt(List<String> folded, int[] found) {
    for (int at = 0; at < folded.size(); at++) {
      String name = folded.get(at);
      int column = at;
      for (int field = standard; field < found.length; field++) {
        if (found[field] < 0
            && IntStream.of(found).noneMatch(taken -> taken == column)
            && names.get(field).stream()
                .anyMatch(known -> isSlipFor(name, known) || mayMean(name, known))) {
          throw new IllegalArgumentException(
              "the column "
                  + BadInputException.quote(name)
                  + " is unknown, and may be misspelt. Rename it or remove it. The columns are "
                  + expected);
        }
      }
    }
  }

  /** Only in a file that must have a header, as install_date_local may mean from. */
  private boolean mayMean(String typed, String known) {
    return standard == 0
        && (suspect.test(typed) || (known.length() > SHORTEST_MISSPELT && typed.contains(known)));
  }

  private static boolean isSlipFor(String typed, String known) {
    return known.length() > SHORTEST_MISSPELT
        && LevenshteinDistance.getDefaultInstance()
                .apply(StringUtils.left(typed, Limits.SERIAL), known)
            == 1;
  }

  /** Where a line names each field, or -1. */
  private int[] find(List<String> folded) {
    return names.stream()
        .mapToInt(
            wanted ->
                IntStream.range(0, folded.size())
                    .filter(at -> wanted.contains(folded.get(at)))
                    .findFirst()
                    .orElse(-1))
        .toArray();
  }

  /** Whether a later line is the header again, as in files that were put end to end. */
  boolean isRepeatedBy(List<String> line) {
    // Folding the names of every line would be slow, and nearly all have a digit.
    for (String text : line) {
      if (StringUtils.containsAny(text, "0123456789")) {
        return false;
      }
    }
    int[] found = find(line.stream().map(Names::fold).toList());
    if (found[0] < 0 || IntStream.of(found).filter(at -> at >= 0).count() < 2) {
      return false;
    }
    if (IntStream.range(0, found.length)
        .anyMatch(field -> found[field] >= 0 && found[field] != positions[field])) {
      throw new IllegalArgumentException(
          "this header starts another table, whose columns differ from those above. Give all lines"
              + " the same columns, under one header");
    }
    return true;
  }

  /** Takes a line as the header, if it is one. */
  boolean takeAsHeader(List<String> line) {
    List<String> folded = line.stream().map(Names::fold).toList();
    int[] found = find(folded);
    long known =
        IntStream.of(found)
            .limit(standard == 0 ? found.length : standard)
            .filter(at -> at >= 0)
            .count();
    boolean anyOptional = IntStream.of(found).skip(standard).anyMatch(at -> at >= 0);
    if (standard == 0 ? found[0] < 0 : known < (anyOptional ? 1 : 2)) {
      return false;
    }
    refuseMisspelt(folded, found);
    header = line;
    label =
        IntStream.range(0, folded.size())
            .filter(at -> labelNames.contains(folded.get(at)))
            .findFirst()
            .orElse(-1);
    // A column of unknown name keeps its standard place, if no other has taken that.
    positions =
        IntStream.range(0, found.length)
            .map(
                field ->
                    found[field] >= 0
                            || field >= standard
                            || IntStream.of(found).anyMatch(at -> at == field)
                        ? found[field]
                        : field)
            .toArray();
    return true;
  }
}
