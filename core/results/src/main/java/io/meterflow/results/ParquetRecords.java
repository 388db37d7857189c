package io.meterflow.results;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Hands Parquet a row that has a Binary, Double, OptionalDouble or Integer for each column. */
final class ParquetRecords extends WriteSupport<Object[]> {
  private final List<Column> columns;
  private @Nullable RecordConsumer consumer;

  ParquetRecords(List<Column> columns) {
    this.columns = columns;
  }

  static MessageType schemaOf(List<Column> columns) {
    return new MessageType("meterflow", columns.stream().map(ParquetRecords::field).toList());
  }

  private static Type field(Column column) {
    Types.PrimitiveBuilder<? extends Type> field =
        switch (column.type()) {
          case TEXT ->
              Types.required(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
          case OPTIONAL_TEXT ->
              Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
          case NUMBER -> Types.required(PrimitiveTypeName.DOUBLE);
          case OPTIONAL_NUMBER -> Types.optional(PrimitiveTypeName.DOUBLE);
          case WHOLE -> Types.required(PrimitiveTypeName.INT32);
        };
    return field.named(column.name());
  }

  @Override
  @SuppressWarnings("deprecation") // It is abstract all the same.
  public WriteContext init(Configuration conf) {
    return new WriteContext(schemaOf(columns), Map.of());
  }

  @Override
  public void prepareForWrite(RecordConsumer consumer) {
    this.consumer = consumer;
  }

  @Override
  public void write(Object[] row) {
    RecordConsumer out = requireNonNull(consumer);
    out.startMessage();
    for (int index = 0; index < row.length; index++) {
      Column column = columns.get(index);
      if ((row[index] instanceof OptionalDouble number && number.isEmpty())
          || (column.type() == Column.Type.OPTIONAL_TEXT && ((Binary) row[index]).length() == 0)) {
        continue;
      }
      out.startField(column.name(), index);
      switch (column.type()) {
        case TEXT, OPTIONAL_TEXT -> out.addBinary((Binary) row[index]);
        case NUMBER -> out.addDouble((Double) row[index]);
        case OPTIONAL_NUMBER -> out.addDouble(((OptionalDouble) row[index]).getAsDouble());
        case WHOLE -> out.addInteger((Integer) row[index]);
      }
      out.endField(column.name(), index);
    }
    out.endMessage();
  }
}
