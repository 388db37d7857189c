package io.meterflow.fleet;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.Md5;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.pass.Horizon;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.pass.Rules;
import io.meterflow.meters.points.Installations;
import io.meterflow.readings.mapreduce.MeterReader;
import io.meterflow.readings.members.LookAlikes;
import io.meterflow.readings.series.Reconciler;
import io.meterflow.runtime.Unpacker;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** The reducer's end of a {@link FileFleet}'s job: gives each supply point's passes in turn. */
public final class PointReader implements Closeable {
  /** How many points have values of each dataset. */
  static final String POINTS = "Meterflow points";

  /**
   * Receives a point's pass for each dataset that has values of it. They are good until the next.
   */
  @FunctionalInterface
  public interface Visitor {
    void visit(String point, Map<Dataset, MeterPass> passes)
        throws IOException, InterruptedException;
  }

  /** Receives a meter's channels of one dataset. They are good until the next. */
  @FunctionalInterface
  public interface MeterVisitor {
    void visit(Dataset dataset, String serial, List<Series> channels);
  }

  /** Receives the channels of a point's family, by dataset and serial. */
  @FunctionalInterface
  private interface ValuesVisitor {
    void visit(String point, Map<Dataset, Map<String, List<Series>>> delivered)
        throws IOException, InterruptedException;
  }

  private final Reducer<Text, BytesWritable, ?, ?>.Context task;
  private final FilePlan plan;
  private final Installations ofForecasts;
  private final FleetSample sample;
  private final MeterReader meters;
  private final Consumer<String> checkSpelling;
  private final long[] points = new long[Dataset.ALL.size()];

  public PointReader(Reducer<Text, BytesWritable, ?, ?>.Context task)
      throws IOException, InterruptedException {
    this.task = task;
    plan = FilePlan.CACHED.load(task.getConfiguration());
    ofForecasts = plan.meters().forForecasts();
    sample = FleetSample.read(task);
    checkSpelling = LookAlikes.checkOfUndeclared(plan.meters());
    meters = new MeterReader(task);
  }

  public Rules rules() {
    return plan.rules();
  }

  public Installations installations() {
    return plan.meters();
  }

  public Horizon horizon() {
    return sample.horizon();
  }

  public void forEach(Visitor visitor) throws IOException, InterruptedException {
    forEach(key -> true, withPasses(visitor));
  }

  /** Validates a point's readings only as its task asks, and reports what the first pass finds. */
  void forEachOfReadings(BiConsumer<String, PointTask.Passes> visitor)
      throws IOException, InterruptedException {
    forEach(
        key -> true,
        (point, delivered) -> {
          List<MeterPass.Delivered> here =
              at(point, Dataset.READINGS, requireNonNull(delivered.get(Dataset.READINGS)));
          visitor.accept(
              point,
              new PointTask.Passes() {
                private boolean reported;

                @Override
                public MeterPass settled() {
                  return over(here);
                }

                @Override
                public MeterPass within(Span span) {
                  return over(here.stream().map(meter -> meter.within(span)).toList());
                }

                private MeterPass over(List<MeterPass.Delivered> values) {
                  MeterPass pass = new MeterPass(point, values, plan.meters(), plan.rules());
                  if (!reported) {
                    meters.report(Dataset.READINGS, point, pass);
                  }
                  reported = true;
                  return pass;
                }
              });
        });
  }

  /** Leaves out all but the meters by which the horizon is judged, which are a fair sample. */
  public void forEachSampled(Visitor visitor) throws IOException, InterruptedException {
    forEach(key -> sample.wants(Md5.of(key)), withPasses(visitor));
  }

  private void forEach(Predicate<String> wanted, ValuesVisitor visitor)
      throws IOException, InterruptedException {
    Map<Dataset, Map<String, List<Series>>> delivered = new EnumMap<>(Dataset.class);
    for (boolean more = sample.hasMeter(); more; more = task.nextKey()) {
      String key = task.getCurrentKey().toString();
      if (!wanted.test(key)) {
        continue;
      }
      boolean several = plan.families().containsKey(key);
      delivered.clear();
      read(
          key,
          (dataset, serial, channels) ->
              delivered
                  .computeIfAbsent(dataset, any -> new HashMap<>(2))
                  .put(serial, several ? channels.stream().map(Series::copy).toList() : channels));
      for (String point : several ? pointsOf(delivered) : List.of(key)) {
        visitor.visit(point, delivered);
      }
    }
  }

  private ValuesVisitor withPasses(Visitor visitor) {
    return (point, delivered) -> {
      Map<Dataset, MeterPass> passes = passes(point, delivered);
      if (!passes.isEmpty()) {
        visitor.visit(point, passes);
      }
    };
  }

  /** Gives each meter's values as the files have them, and tells a listener of each line. */
  public void forEachMeter(Reconciler.Trace trace, MeterVisitor visitor)
      throws IOException, InterruptedException {
    meters.trace(trace);
    for (boolean more = sample.hasMeter(); more; more = task.nextKey()) {
      read(task.getCurrentKey().toString(), visitor);
    }
  }

  private void read(String key, MeterVisitor visitor) throws IOException, InterruptedException {
    Map<String, Iterable<BytesWritable>> bySerial = Map.of(key, task.getValues());
    if (plan.families().containsKey(key)) {
      Map<String, List<BytesWritable>> parted = new TreeMap<>();
      for (BytesWritable value : task.getValues()) {
        Unpacker in = new Unpacker(value);
        parted
            .computeIfAbsent(in.text(), any -> new ArrayList<>())
            .add(new BytesWritable(in.bytes()));
      }
      bySerial = new TreeMap<>(parted);
    }
    bySerial.forEach(
        (serial, packed) -> {
          checkSpelling.accept(serial);
          meters.readAsGiven(
              serial, packed, (dataset, channels) -> visitor.visit(dataset, serial, channels));
        });
  }

  private Installations fileFor(Dataset dataset) {
    return dataset == Dataset.READINGS ? plan.meters() : ofForecasts;
  }

  private SortedSet<String> pointsOf(Map<Dataset, Map<String, List<Series>>> delivered) {
    SortedSet<String> found = new TreeSet<>();
    delivered.forEach(
        (dataset, own) ->
            own.keySet().forEach(serial -> found.addAll(fileFor(dataset).pointsOf(serial))));
    return found;
  }

  private List<MeterPass.Delivered> at(
      String point, Dataset dataset, Map<String, List<Series>> bySerial) {
    List<MeterPass.Delivered> here = new ArrayList<>(1);
    for (String serial : fileFor(dataset).serialsAt(point)) {
      here.add(
          new MeterPass.Delivered(serial, bySerial.getOrDefault(serial, List.of()), Span.ALWAYS));
    }
    return here;
  }

  private Map<Dataset, MeterPass> passes(
      String point, Map<Dataset, Map<String, List<Series>>> delivered) {
    Map<Dataset, MeterPass> passes = new EnumMap<>(Dataset.class);
    for (Map.Entry<Dataset, Map<String, List<Series>>> own : delivered.entrySet()) {
      Dataset dataset = own.getKey();
      MeterPass pass =
          new MeterPass(
              point,
              at(point, dataset, own.getValue()),
              fileFor(dataset),
              plan.rules().of(dataset));
      if (!pass.isEmpty()) {
        meters.report(dataset, point, pass);
        passes.put(dataset, pass);
        points[dataset.ordinal()]++;
      }
    }
    return passes;
  }

  @Override
  public void close() throws IOException {
    Dataset.ALL.forEach(
        dataset -> task.getCounter(POINTS, dataset.name()).increment(points[dataset.ordinal()]));
    meters.close();
  }
}
