package io.meterflow.recordfinder.avro;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Decodes Avro into what JSON has: maps, lists, strings, numbers, booleans and null. */
public final class PlainValues {
  /** A record, as distinct from a value of Avro's map type. */
  public static final class Fields extends LinkedHashMap<String, @Nullable Object> {
    Fields(int size) {
      super(size * 4 / 3 + 1);
    }
  }

  private PlainValues() {}

  /** Decodes records, without the top-level fields that are not wanted. */
  public static Function<Cursor, Fields> records(Schema schema, Predicate<String> wanted) {
    if (schema.isUnion()) {
      List<Function<Cursor, Fields>> branches =
          schema.getTypes().stream().map(branch -> records(branch, wanted)).toList();
      return in -> branches.get(in.choice(branches.size())).apply(in);
    }
    // A null in the place of a record has no fields.
    List<Schema.Field> fields = schema.isNullable() ? List.of() : schema.getFields();
    List<Optional<Skipper>> skippers =
        fields.stream()
            .map(
                field ->
                    Optional.of(field.schema())
                        .filter(type -> !wanted.test(field.name()))
                        .map(Skipper::of))
            .toList();
    return in -> {
      Fields record = new Fields(fields.size());
      for (Schema.Field field : fields) {
        Optional<Skipper> skipper = skippers.get(field.pos());
        if (skipper.isPresent()) {
          in.skip(skipper.get());
        } else {
          record.put(field.name(), read(field.schema(), in, 1));
        }
      }
      return record;
    };
  }

  public static @Nullable Object read(Schema schema, Cursor in) {
    return read(schema, in, 0);
  }

  public static boolean isNumber(Schema schema) {
    return switch (schema.getType()) {
      case INT, LONG, FLOAT, DOUBLE -> true;
      default -> schema.getLogicalType() instanceof LogicalTypes.Decimal;
    };
  }

  private static @Nullable Object read(Schema schema, Cursor in, int depth) {
    return switch (schema.getType()) {
      case NULL -> null;
      case BOOLEAN -> in.littleEndian(1) != 0;
      case INT, LONG -> in.number();
      case FLOAT -> Float.intBitsToFloat((int) in.littleEndian(Float.BYTES));
      case DOUBLE -> Double.longBitsToDouble(in.littleEndian(Double.BYTES));
      case STRING -> in.text();
      case BYTES -> binary(schema, in.copy(in.length()));
      case FIXED -> binary(schema, in.copy(schema.getFixedSize()));
      case ENUM -> schema.getEnumSymbols().get(in.choice(schema.getEnumSymbols().size()));
      case UNION ->
          read(
              schema.getTypes().get(in.choice(schema.getTypes().size())),
              in,
              Encoding.deeper(depth));
      case ARRAY -> list(schema.getElementType(), in, Encoding.deeper(depth));
      case MAP -> map(schema.getValueType(), in, Encoding.deeper(depth));
      case RECORD -> record(schema.getFields(), in, Encoding.deeper(depth));
    };
  }

  private static Object binary(Schema schema, byte[] bytes) {
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      return new BigDecimal(
          bytes.length == 0 ? BigInteger.ZERO : new BigInteger(bytes), decimal.getScale());
    }
    return Base64.getEncoder().encodeToString(bytes);
  }

  private static List<@Nullable Object> list(Schema item, Cursor in, int depth) {
    List<@Nullable Object> list = new ArrayList<>();
    for (int left = in.items(); left > 0; left = left > 1 ? left - 1 : in.items()) {
      list.add(read(item, in, depth));
    }
    return list;
  }

  private static Map<String, @Nullable Object> map(Schema value, Cursor in, int depth) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int left = in.items(); left > 0; left = left > 1 ? left - 1 : in.items()) {
      map.put(in.text(), read(value, in, depth));
    }
    return map;
  }

  private static Fields record(List<Schema.Field> fields, Cursor in, int depth) {
    Fields record = new Fields(fields.size());
    for (Schema.Field field : fields) {
      record.put(field.name(), read(field.schema(), in, depth));
    }
    return record;
  }
}
