package io.meterflow.plugoutliers.median;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The plugs of one house in one hour, and then those of the next. */
public final class HouseHour implements Closeable {
  private static final int ENTRIES_IN_MEMORY = 1 << 19;

  /** Where the loads of a very large hour wait. */
  @FunctionalInterface
  public interface Disk {
    File newFile() throws IOException;
  }

  /** How many of the plugs have a median above the house's, which is in watts. */
  public record Outliers(BigDecimal houseMedian, long above, long plugs) {
    public BigDecimal percent() {
      return BigDecimal.valueOf(100 * above)
          .divide(BigDecimal.valueOf(plugs), 2, RoundingMode.HALF_UP);
    }
  }

  private final LoadList house;
  private final LoadList plug;
  private final LoadList doubledMedians;

  public HouseHour(Disk disk) {
    house = new LoadList(disk, ENTRIES_IN_MEMORY);
    plug = new LoadList(disk, ENTRIES_IN_MEMORY);
    doubledMedians = new LoadList(disk, ENTRIES_IN_MEMORY);
  }

  /** Adds readings of the current plug. */
  public void add(long load, long count) throws IOException {
    plug.add(load, count);
    house.add(load, count);
  }

  public void endPlug() throws IOException {
    doubledMedians.add(plug.twiceTheMedian(), 1);
    plug.clear();
  }

  public Outliers endHour() throws IOException {
    long doubled = house.twiceTheMedian();
    Outliers outliers =
        new Outliers(
            Loads.half(doubled), doubledMedians.readingsAbove(doubled), doubledMedians.readings());
    house.clear();
    doubledMedians.clear();
    return outliers;
  }

  @Override
  public void close() throws IOException {
    house.clear();
    plug.clear();
    doubledMedians.clear();
  }
}
