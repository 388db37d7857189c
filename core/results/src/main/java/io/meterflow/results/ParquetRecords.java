package io.meterflow.results;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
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
          case DAY -> Types.required(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
          case LOCAL_TIME -> Types.required(PrimitiveTypeName.INT64).as(time(false));
          case OPTIONAL_INSTANT -> Types.optional(PrimitiveTypeName.INT64).as(time(true));
        };
    return field.named(column.name());
  }

  private static LogicalTypeAnnotation time(boolean instant) {
    return LogicalTypeAnnotation.timestampType(instant, LogicalTypeAnnotation.TimeUnit.MILLIS);
  }

  /** The columns of a file that was written through this. */
  static List<Column> columnsOf(MessageType schema) {
    return schema.getFields().stream()
        .map(
            field ->
                Stream.of(Column.Type.values())
                    .map(type -> new Column(field.getName(), type))
                    .filter(column -> field(column).equals(field))
                    .findAny()
                    .orElseThrow())
        .toList();
  }

  /** A value as {@link Rows} takes it; empty if it is absent. */
  static String textOf(Group row, int index, Column.Type type) {
    if (row.getFieldRepetitionCount(index) == 0) {
      return "";
    }
    return switch (type) {
      case TEXT, OPTIONAL_TEXT, NUMBER, OPTIONAL_NUMBER, WHOLE -> row.getValueToString(index, 0);
      case DAY -> LocalDate.ofEpochDay(row.getInteger(index, 0)).toString();
      case LOCAL_TIME ->
          LocalDateTime.ofInstant(Instant.ofEpochMilli(row.getLong(index, 0)), ZoneOffset.UTC)
              .toString();
      case OPTIONAL_INSTANT -> Instant.ofEpochMilli(row.getLong(index, 0)).toString();
    };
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
          || (column.type() != Column.Type.TEXT
              && row[index] instanceof Binary text
              && text.length() == 0)) {
        continue;
      }
      out.startField(column.name(), index);
      switch (column.type()) {
        case TEXT, OPTIONAL_TEXT -> out.addBinary((Binary) row[index]);
        case NUMBER -> out.addDouble((Double) row[index]);
        case OPTIONAL_NUMBER -> out.addDouble(((OptionalDouble) row[index]).getAsDouble());
        case WHOLE -> out.addInteger((Integer) row[index]);
        case DAY -> out.addInteger((int) LocalDate.parse(text(row[index])).toEpochDay());
        case LOCAL_TIME ->
            out.addLong(
                LocalDateTime.parse(text(row[index])).toInstant(ZoneOffset.UTC).toEpochMilli());
        case OPTIONAL_INSTANT -> out.addLong(Instant.parse(text(row[index])).toEpochMilli());
      }
      out.endField(column.name(), index);
    }
    out.endMessage();
  }

  private static String text(Object value) {
    return ((Binary) value).toStringUsingUTF8();
  }
}
