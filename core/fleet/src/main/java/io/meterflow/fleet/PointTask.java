package io.meterflow.fleet;

import io.meterflow.meters.Span;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.points.Installations;
import java.io.Closeable;
import java.io.IOException;
import java.time.ZoneId;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** One task's work on supply points. It leaves its results in listings. */
public interface PointTask extends Closeable {
  /** It needs a public constructor with no arguments. */
  interface Factory {
    /** Called once in each task. */
    PointTask open(TaskAttemptContext task, Surroundings fleet)
        throws IOException, InterruptedException;
  }

  /** What a task may need to know of the whole fleet. */
  interface Surroundings {
    ZoneId zone();

    Installations meters();

    /** The last local day on which a silence is estimated. */
    int horizon();

    /** See {@link Horizon#lastWholeDay}. */
    int lastWholeDay() throws IOException, InterruptedException;
  }

  /** The passes over one point's values. A task uses one kind or the other. */
  interface Passes {
    /**
     * A pass that has at least the task's span right. Ask for it before doing anything else: if
     * more days must be fetched, {@link PointTask#accept} is cut short and called again.
     */
    MeterPass settled();

    /** A pass that knows of no value outside a span, which must lie within the task's. */
    MeterPass within(Span span);
  }

  /** The time for which it needs a point's values. */
  Span span(String point);

  void accept(String point, Passes passes);
}
