package io.meterflow.recordfinder.avro;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.Incompatibility;
import org.apache.avro.SchemaCompatibility.SchemaIncompatibilityType;

/**
 * Avro reads a union with a reader's type that fits only some of its branches, and fails at a value
 * of another. So "string" reads ["null", "string"] as long as no value is null.
 */
final class WriterUnions {
  private WriterUnions() {}

  /** Whether the problem is with a branch of a union of which the reader can read another. */
  static boolean offerAnotherBranch(Schema writer, Incompatibility problem) {
    Set<Schema> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Schema> open = new ArrayDeque<>(List.of(writer));
    while (!open.isEmpty()) {
      Schema schema = open.remove();
      if (!seen.add(schema)) {
        continue;
      }
      if (schema.isUnion()
          && hasBranch(schema, problem.getWriterFragment())
          && schema.getTypes().stream().anyMatch(branch -> fits(problem, branch))) {
        return true;
      }
      switch (schema.getType()) {
        case RECORD -> schema.getFields().forEach(field -> open.add(field.schema()));
        case UNION -> open.addAll(schema.getTypes());
        case ARRAY -> open.add(schema.getElementType());
        case MAP -> open.add(schema.getValueType());
        default -> {}
      }
    }
    return false;
  }

  @SuppressWarnings("ReferenceEquality") // An equal type may stand elsewhere, outside a union.
  private static boolean hasBranch(Schema union, Schema type) {
    return union.getTypes().stream().anyMatch(branch -> branch == type);
  }

  /** A mismatch deeper inside the branch is a problem of its own, and is judged apart. */
  private static boolean fits(Incompatibility problem, Schema branch) {
    return !branch.equals(problem.getWriterFragment())
        && SchemaCompatibility.checkReaderWriterCompatibility(problem.getReaderFragment(), branch)
            .getResult()
            .getIncompatibilities()
            .stream()
            .noneMatch(
                other ->
                    other.getWriterFragment().equals(branch)
                        && other.getType() != SchemaIncompatibilityType.NAME_MISMATCH);
  }
}
