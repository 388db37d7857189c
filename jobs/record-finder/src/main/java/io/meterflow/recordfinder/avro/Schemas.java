package io.meterflow.recordfinder.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.meterflow.recordfinder.spec.Json;
import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.Incompatibility;
import org.apache.avro.SchemaCompatibility.SchemaIncompatibilityType;

/** Parses and compares schemas. */
public final class Schemas {
  public static final int MAX_BYTES = 16 << 20;

  private static final int MAX_JSON_DEPTH = 400;

  /** Avro reads past the other kinds, such as another record name, unless a value needs them. */
  private static final Set<SchemaIncompatibilityType> FATAL =
      Set.of(
          SchemaIncompatibilityType.READER_FIELD_MISSING_DEFAULT_VALUE,
          SchemaIncompatibilityType.TYPE_MISMATCH,
          SchemaIncompatibilityType.FIXED_SIZE_MISMATCH);

  private Schemas() {}

  /** A user's schema, from the bytes of its file. */
  public static Schema given(byte[] json, String name) {
    return parse(json, new Schema.Parser(), "The schema " + name);
  }

  /** A file's own schema. As in Avro's reader, its names and defaults are not checked. */
  public static Schema embedded(String json, String file) {
    return parse(
        json.getBytes(UTF_8),
        new Schema.Parser().setValidate(false).setValidateDefaults(false),
        "The schema in " + file);
  }

  private static Schema parse(byte[] json, Schema.Parser parser, String subject) {
    Schema schema;
    try {
      Json.requireShallow(json, MAX_JSON_DEPTH);
      schema = parser.parse(new java.io.ByteArrayInputStream(json));
      SkipperCompiler.requireWithinLimits(schema);
    } catch (JsonProcessingException invalid) {
      throw new BadInputException(subject + " is not valid: " + Json.explain(invalid), invalid);
    } catch (IOException | RuntimeException invalid) {
      throw new BadInputException(subject + " is not valid: " + invalid.getMessage(), invalid);
    }
    List<Schema.Type> types =
        (schema.isUnion() ? schema.getTypes() : List.of(schema))
            .stream().map(Schema::getType).filter(type -> type != Schema.Type.NULL).toList();
    if (!Set.copyOf(types).equals(Set.of(Schema.Type.RECORD))) {
      throw new BadInputException(
          subject + " describes values of type " + schema.getType().getName() + ", not records.");
    }
    return schema;
  }

  public static void requireReadable(Schema reader, Schema writer, String file) {
    for (Incompatibility problem :
        SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
            .getResult()
            .getIncompatibilities()) {
      if (FATAL.contains(problem.getType()) && !WriterUnions.offerAnotherBranch(writer, problem)) {
        boolean missing =
            problem.getType() == SchemaIncompatibilityType.READER_FIELD_MISSING_DEFAULT_VALUE;
        throw new BadInputException(
            "The --schema cannot read %s: %s. Without --schema, each file is read with its own."
                .formatted(
                    file,
                    missing
                        ? "the file has no field "
                            + problem.getMessage()
                            + ", and it has no default"
                        : problem.getMessage() + ", at " + problem.getLocation()));
      }
    }
  }
}
