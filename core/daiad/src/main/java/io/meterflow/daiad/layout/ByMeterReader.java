package io.meterflow.daiad.layout;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.Md5;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.bulk.CellSource;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import org.apache.hadoop.conf.Configuration;

/** Reads the table by meter, for a task. */
public final class ByMeterReader implements Closeable {
  private final CellSource source;
  private final ReadingCells cells;

  public ByMeterReader(Configuration task, TableSettings tables) {
    source = new CellSource(task, tables, tables.byMeter());
    cells = new ReadingCells(tables);
  }

  /** Each of some meters' last good register before a time, if it has one. */
  public Map<Md5, Reading> lastRegisters(SortedMap<Md5, Long> before) throws IOException {

    Map<Md5, Reading> found = new HashMap<>();
    ReadingDecoder decoder = new ReadingDecoder(cells);
    source.read(
        before.entrySet().stream()
            .map(
                meter ->
                    RowRanges.of(
                        ReadingKeys.byMeter(
                            meter.getKey(), cells.keys().bucketOf(meter.getValue())),
                        ReadingKeys.byMeter(meter.getKey(), Long.MAX_VALUE)))
            .toList(),
        row -> {
          Md5 meter = Md5.read(row.getRow(), 0);
          decoder.add(ReadingKeys.bucketByMeter(row.rawCells()[0]), row);
          // The newest comes first.
          for (ReadingCells.Stored stored : decoder.take()) {
            Reading reading = stored.reading();
            if (reading.time() < requireNonNull(before.get(meter))
                && !Double.isNaN(reading.register())
                && !Float.isNaN(reading.difference())) {
              found.putIfAbsent(meter, reading);
            }
          }
        });
    return found;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
