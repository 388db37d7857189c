package io.meterflow.recordfinder.avro;

import java.util.List;
import org.apache.avro.Schema;

/** Moves over values without decoding them. */
public interface Skipper {
  /** Skips one value of each schema in turn. */
  static Skipper of(List<Schema> schemas) {
    return SkipperCompiler.compile(schemas);
  }

  static Skipper of(Schema schema) {
    return of(List.of(schema));
  }

  /** Where the values that start at a position end. */
  int after(byte[] bytes, int at, int end);
}
