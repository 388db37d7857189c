package io.meterflow.tables;

import io.meterflow.meters.Dataset;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * The names and shape of one dataset's tables.
 *
 * @param patience how long a command waits while HBase does not answer
 */
public record TableSettings(
    Dataset dataset,
    TableName byTime,
    TableName byMeter,
    TableName aggregates,
    String family,
    int partitions,
    Bulk bulk,
    Duration patience) {
  public static final String OWN_FAMILY = "m";

  private static final String BY_TIME = "-by-time";

  /** When to go around the region servers, with a snapshot or with HFiles. */
  public enum Bulk {
    AUTO,
    ALWAYS,
    NEVER;

    public boolean suits(boolean large) {
      return this == ALWAYS || (this == AUTO && large);
    }
  }

  public static TableSettings from(Settings settings, Dataset dataset) {
    String standard = standardStem(dataset);
    TableName byTime =
        settings
            .find("daiad.hbase.table.input", TableName::valueOf)
            .orElse(TableName.valueOf(standard + BY_TIME));
    String name = byTime.getNameAsString();
    String stem =
        name.endsWith(BY_TIME) ? name.substring(0, name.length() - BY_TIME.length()) : name;
    TableSettings tables =
        new TableSettings(
            dataset,
            byTime,
            settings
                .find("meterflow.table.by-meter", TableName::valueOf)
                .orElse(TableName.valueOf(stem + "-by-user")),
            settings
                .find("daiad.hbase.table.output", TableName::valueOf)
                .orElse(standardAggregates(dataset)),
            settings.get(
                "daiad.hbase.column-family",
                family ->
                    Bytes.toString(
                        ColumnFamilyDescriptorBuilder.isLegalColumnFamilyName(
                            Bytes.toBytes(family)))),
            settings.get("daiad.hbase.data.partitions", Parsers.wholeNumber(1, Short.MAX_VALUE)),
            settings.get("meterflow.hbase.bulk", Parsers.choice(Bulk.class)),
            Duration.ofSeconds(
                settings.get("meterflow.hbase.wait-s", Parsers.wholeNumber(1, Integer.MAX_VALUE))));
    if (Stream.of(tables.byTime, tables.byMeter, tables.aggregates, tables.state(), tables.store())
            .distinct()
            .count()
        < 5) {
      throw new BadInputException(
          "daiad.hbase.table.input, daiad.hbase.table.output and meterflow.table.by-meter must name"
              + " three different tables.");
    }
    return tables;
  }

  private static String standardStem(Dataset dataset) {
    return dataset == Dataset.READINGS ? "daiad:meter-measurements" : "daiad:meter-forecast";
  }

  public static TableName standardAggregates(Dataset dataset) {
    return TableName.valueOf(standardStem(dataset) + "-aggregate");
  }

  /** The system of record: the values as they were delivered, and the members of groups. */
  public TableName store() {
    return TableName.valueOf(byTime.getNameAsString() + "-store");
  }

  /** The column family of one of these tables. */
  public byte[] familyOf(TableName table) {
    return table.equals(store()) || table.equals(state())
        ? Bytes.toBytes(OWN_FAMILY)
        : familyBytes();
  }

  /** The lock, and what can be worked out again from the store. */
  public TableName state() {
    return TableName.valueOf(byTime.getNameAsString() + "-meterflow");
  }

  public byte[] familyBytes() {
    return Bytes.toBytes(family);
  }

  public void pack(Packer out) {
    out.text(dataset.name())
        .text(byTime.getNameAsString())
        .text(byMeter.getNameAsString())
        .text(aggregates.getNameAsString())
        .text(family)
        .count(partitions)
        .text(bulk.name())
        .count(patience.toSeconds());
  }

  public static TableSettings unpack(Unpacker in) {
    return new TableSettings(
        Dataset.valueOf(in.text()),
        TableName.valueOf(in.text()),
        TableName.valueOf(in.text()),
        TableName.valueOf(in.text()),
        in.text(),
        in.smallCount(),
        Bulk.valueOf(in.text()),
        Duration.ofSeconds(in.count()));
  }

  /** The other dataset's tables, if they are named or these have names like DAIAD's. */
  public Optional<TableSettings> partner(Settings settings) {
    Dataset other = dataset == Dataset.READINGS ? Dataset.FORECASTS : Dataset.READINGS;
    TableName output =
        settings
            .find("meterflow.table.forecast-aggregates", TableName::valueOf)
            .filter(given -> other == Dataset.FORECASTS)
            .or(() -> partnerOf(aggregates))
            .orElse(standardAggregates(other));
    return settings
        .find("meterflow.table." + other.label(), TableName::valueOf)
        .or(() -> partnerOf(byTime))
        .map(
            input ->
                from(
                    settings
                        .with("daiad.hbase.table.input", input.getNameAsString())
                        .with("daiad.hbase.table.output", output.getNameAsString())
                        .with("meterflow.table.by-meter", ""),
                    other));
  }

  private Optional<TableName> partnerOf(TableName table) {
    String name = table.getQualifierAsString();
    String other =
        dataset == Dataset.READINGS
            ? name.replace("measurements", "forecast")
            : name.replace("forecast", "measurements");
    return other.equals(name)
        ? Optional.empty()
        : Optional.of(TableName.valueOf(table.getNamespaceAsString(), other));
  }
}
