package io.meterflow.tables.aggregates;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.meterflow.engine.fold.AggregateRow;
import io.meterflow.engine.fold.Partials;
import io.meterflow.meters.Keys;
import io.meterflow.meters.Measure;
import io.meterflow.meters.Span;
import io.meterflow.meters.Sum;
import io.meterflow.meters.Unit;
import io.meterflow.meters.User;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.Cells;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A row of an aggregate table as cells: DAIAD's seven, and one more that the platform ignores. That
 * one holds what the seven cannot: double precision, the group's size, the other measures, and
 * names that had to be changed.
 */
public final class AggregateCells {
  public static final byte[] COUNT = Bytes.toBytes("cnt");
  private static final byte[] AVERAGE = Bytes.toBytes("avg");
  private static final byte[] BOTTOM = Bytes.toBytes("bottom");
  private static final byte[] MAX = Bytes.toBytes("max");
  static final byte[] EXACT = Bytes.toBytes("mf");
  private static final byte[] MIN = Bytes.toBytes("min");
  private static final byte[] SUM = Bytes.toBytes("sum");
  private static final byte[] TOP = Bytes.toBytes("top");

  /** The cells that a row's totals need. */
  static final List<byte[]> TOTALS = List.of(COUNT, MAX, EXACT, MIN, SUM);

  private static final int EXACT_FORMAT = 2;

  /** It has a rounded sum and the forecast errors, where format 2 has exact sums of any measure. */
  private static final int FIRST_FORMAT = 1;

  private static final int OWN_TOTAL = 1;
  private static final int OWN_NAMES = 2;
  private static final int ESTIMATED = 4;
  private static final String NO_USER = new UUID(0, 0).toString();

  private AggregateCells() {}

  /** The cells in the order of their qualifiers. A row with no total has none of DAIAD's. */
  public static List<Cell> encode(byte[] key, byte[] family, long timestamp, AggregateRow row) {
    Packer exact =
        Partials.packSums(
                row.sums(), new Packer().count(EXACT_FORMAT).text(Unit.symbolOf(row.unit())))
            .real(row.min())
            .real(row.max())
            .count(row.members().orElseThrow());
    if (row.sums().containsKey(Measure.INFLOW)) {
      exact.count(row.bulkMeters());
    }
    byte[] top = ranking(reversed(row.top()), exact);
    byte[] bottom = ranking(row.bottom(), exact);

    BiFunction<byte[], byte[], Cell> cell =
        (qualifier, value) -> Cells.put(key, family, qualifier, timestamp, value);
    if (row.count() == 0) {
      return List.of(cell.apply(EXACT, exact.toByteArray()));
    }
    return List.of(
        cell.apply(AVERAGE, Bytes.toBytes((float) row.average())),
        cell.apply(BOTTOM, bottom),
        cell.apply(COUNT, Bytes.toBytes(row.count())),
        cell.apply(MAX, Bytes.toBytes((float) row.max())),
        cell.apply(EXACT, exact.toByteArray()),
        cell.apply(MIN, Bytes.toBytes((float) row.min())),
        cell.apply(SUM, Bytes.toBytes((float) row.sum())),
        cell.apply(TOP, top));
  }

  /**
   * The platform splits this text on semicolons, drops empty tokens, and parses each user key as a
   * UUID.
   */
  private static byte[] ranking(List<AggregateRow.Rank> ascending, Packer exact) {
    StringBuilder text = new StringBuilder(96 * ascending.size());
    for (AggregateRow.Rank rank : ascending) {
      String serial = rank.serial().replace(';', ',');
      String key = Keys.isUuid(rank.user().key()) ? rank.user().key() : NO_USER;
      String name = rank.user().name().isBlank() ? serial : rank.user().name().replace(';', ',');
      float total = (float) rank.total();
      text.append(text.isEmpty() ? "" : ";")
          .append(key)
          .append(';')
          .append(name)
          .append(';')
          .append(serial)
          .append(';')
          .append(total);
      boolean ownTotal = total != rank.total();
      boolean ownNames =
          !serial.equals(rank.serial()) || !user(key, name, serial).equals(rank.user());
      exact.count(
          (ownTotal ? OWN_TOTAL : 0)
              | (ownNames ? OWN_NAMES : 0)
              | (rank.estimated() != 0 ? ESTIMATED : 0));
      if (ownTotal) {
        exact.real(rank.total());
      }
      if (rank.estimated() != 0) {
        exact.real(rank.estimated());
      }
      if (ownNames) {
        exact.text(rank.serial()).text(rank.user().key()).text(rank.user().name());
      }
    }
    return text.toString().getBytes(UTF_8);
  }

  private static User user(String key, String name, String serial) {
    return key.equals(NO_USER) && name.equals(serial) ? User.NONE : new User(key, name);
  }

  /** Reads a row, whether Meterflow or DAIAD's job wrote it last. */
  public static AggregateRow decode(Result cells, byte[] family) {
    return decode(cells, family, true);
  }

  /** Without the rankings, it needs only the {@link #TOTALS}. */
  static AggregateRow decode(Result cells, byte[] family, boolean withRankings) {
    Function<byte[], byte[]> value =
        qualifier ->
            requireNonNull(
                cells.getValue(family, qualifier),
                () ->
                    "The row "
                        + Bytes.toHex(cells.getRow())
                        + " has no cell "
                        + Bytes.toString(qualifier));
    Cell own = ownCell(cells, family);
    if (own == null) {
      return new AggregateRow(
          Bytes.toFloat(value.apply(SUM)),
          Bytes.toFloat(value.apply(MIN)),
          Bytes.toFloat(value.apply(MAX)),
          Bytes.toInt(value.apply(COUNT)),
          OptionalInt.empty(),
          withRankings ? reversed(ranks(value.apply(TOP), null)) : List.of(),
          withRankings ? ranks(value.apply(BOTTOM), null) : List.of());
    }
    Unpacker exact = Cells.value(own);
    long format = exact.count();
    if (format > EXACT_FORMAT) {
      throw new BadInputException(
          "A newer Meterflow wrote the row "
              + Bytes.toHex(cells.getRow())
              + ". Use that version to read it.");
    }
    Optional<Unit> unit = Unit.withSymbol(format == FIRST_FORMAT ? "" : exact.text());
    Map<Measure, Sum> sums =
        format == FIRST_FORMAT
            ? new EnumMap<>(
                Map.of(Measure.TOTAL, new Sum(Bytes.toInt(value.apply(COUNT)), exact.real(), 0)))
            : Partials.unpackSums(exact);
    boolean ranked = withRankings && sums.containsKey(Measure.TOTAL);
    double min = exact.real();
    double max = exact.real();
    int members = exact.smallCount();
    int bulkMeters = sums.containsKey(Measure.INFLOW) ? exact.smallCount() : 0;
    AggregateRow row =
        new AggregateRow(
            sums,
            min,
            max,
            OptionalInt.of(members),
            ranked ? reversed(ranks(value.apply(TOP), exact)) : List.of(),
            ranked ? ranks(value.apply(BOTTOM), exact) : List.of(),
            unit,
            bulkMeters);
    // Format 1 has the forecast errors after the rankings.
    if (withRankings && exact.hasMore()) {
      for (Measure measure : List.of(Measure.ACTUAL, Measure.FORECAST, Measure.ABSOLUTE_ERROR)) {
        sums.put(measure, new Sum(row.count(), exact.real(), 0));
      }
    }
    return row;
  }

  /** DAIAD's job rewrites the seven cells and leaves ours behind. */
  private static @Nullable Cell ownCell(Result cells, byte[] family) {
    Cell own = cells.getColumnLatestCell(family, EXACT);
    Cell count = cells.getColumnLatestCell(family, COUNT);
    return own != null && (count == null || own.getTimestamp() >= count.getTimestamp())
        ? own
        : null;
  }

  /** Whether a row has exact sums, and was written within some timestamps. */
  public static boolean isExact(Result cells, byte[] family, Span timestamps) {
    Cell own = ownCell(cells, family);
    return own != null
        && timestamps.contains(own.getTimestamp())
        && Cells.value(own).count() == EXACT_FORMAT;
  }

  private static List<AggregateRow.Rank> ranks(byte[] text, @Nullable Unpacker exact) {
    String[] tokens = Bytes.toString(text).split(";");
    List<AggregateRow.Rank> ranks = new ArrayList<>(tokens.length / 4);
    for (int at = 0; at + 3 < tokens.length; at += 4) {
      long own = exact == null ? 0 : exact.count();
      double total =
          exact != null && (own & OWN_TOTAL) != 0 ? exact.real() : Float.parseFloat(tokens[at + 3]);
      double estimated = exact != null && (own & ESTIMATED) != 0 ? exact.real() : 0;
      ranks.add(
          exact != null && (own & OWN_NAMES) != 0
              ? new AggregateRow.Rank(
                  exact.text(), new User(exact.text(), exact.text()), total, estimated)
              : new AggregateRow.Rank(
                  tokens[at + 2],
                  user(tokens[at], tokens[at + 1], tokens[at + 2]),
                  total,
                  estimated));
    }
    return ranks;
  }

  private static List<AggregateRow.Rank> reversed(List<AggregateRow.Rank> ranks) {
    List<AggregateRow.Rank> copy = new ArrayList<>(ranks);
    Collections.reverse(copy);
    return copy;
  }

  /** Like {@link #encode}, but a row of DAIAD's own job stays one, with an empty {@code mf}. */
  static List<Cell> encodeAsItWas(byte[] key, byte[] family, long timestamp, AggregateRow row) {
    return row.members().isPresent()
        ? encode(key, family, timestamp, row)
        : List.of(
            Cells.put(key, family, COUNT, timestamp + 1, Bytes.toBytes(row.count())),
            Cells.put(key, family, EXACT, timestamp, new byte[0]),
            Cells.put(key, family, TOP, timestamp + 1, ranking(reversed(row.top()), new Packer())),
            Cells.put(key, family, BOTTOM, timestamp + 1, ranking(row.bottom(), new Packer())));
  }
}
