package io.meterflow.aggregate.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.engine.Md5;
import io.meterflow.engine.Packing;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.pass.Rules;
import io.meterflow.meters.spreading.EstimateTrial;
import io.meterflow.readings.mapreduce.Findings;
import io.meterflow.readings.mapreduce.InputFiles;
import io.meterflow.readings.mapreduce.MeterReader;
import io.meterflow.readings.mapreduce.ReadingsInputFormat;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.job.CacheFile;
import io.meterflow.runtime.job.Intermediates;
import io.meterflow.runtime.job.Listing;
import io.meterflow.runtime.job.TaskFaults;
import io.meterflow.runtime.job.Workspace;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;

/** The job of check-estimates. Its reducer runs the trials on the meters of the fleet's sample. */
public final class EstimateCheck
    extends Reducer<Text, BytesWritable, BytesWritable, BytesWritable> {
  private static final Listing ERRORS = new Listing("errors");

  record Trial(int hours, boolean withRegister) {}

  private static final List<Trial> TRIALS =
      Stream.of(true, false)
          .flatMap(
              register -> EstimateTrial.HOURS.stream().map(hours -> new Trial(hours, register)))
          .toList();

  private record Plan(Rules rules, ZoneId zone) {}

  private static final CacheFile<Plan> PLAN =
      new CacheFile<>(
          "estimate-check",
          (plan, out) -> Packing.pack(plan.rules, out).text(plan.zone.getId()),
          in -> new Plan(Packing.rules(in), ZoneId.of(in.text())));

  static Map<Trial, EstimateTrial.Errors> run(
      Workspace workspace, InputFiles input, Rules rules, ZoneId zone, Console console)
      throws IOException, InterruptedException {
    Job job =
        workspace.newJob(
            "check estimates",
            EstimateCheck.class,
            MeterReader.class,
            Packing.class,
            Rules.class,
            IntArrayList.class);
    ReadingsInputFormat.configure(workspace, job, input);
    FleetSample.configure(job);
    PLAN.attach(workspace, job, new Plan(rules, zone));
    job.setReducerClass(EstimateCheck.class);
    Path output = workspace.path("errors");
    Intermediates.writeTo(job, output, BytesWritable.class);
    Findings findings =
        new Findings(input, workspace.conf(), output, workspace.run(job, "Estimating"));
    findings.check();
    findings.warn(console, "'meterflow aggregate' lists them all");
    Map<Trial, EstimateTrial.Errors> sums = new LinkedHashMap<>();
    ERRORS.read(
        workspace.conf(),
        output,
        in -> {
          TRIALS.forEach(
              trial ->
                  sums.merge(
                      trial,
                      new EstimateTrial.Errors(in.count(), in.real(), in.real(), in.real()),
                      EstimateTrial.Errors::plus));
          return true;
        });
    return sums;
  }

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    TaskFaults.report(task, () -> reduceAll(task));
  }

  private static void reduceAll(
      Reducer<Text, BytesWritable, BytesWritable, BytesWritable>.Context task)
      throws IOException, InterruptedException {
    Plan plan = PLAN.load(task.getConfiguration());
    ZoneClock clock = new ZoneClock(plan.zone);
    FleetSample sample = FleetSample.read(task);
    try (MeterReader meters = new MeterReader(task);
        Listing.Writer out = ERRORS.writer(task)) {
      for (boolean more = sample.hasMeter(); more; more = task.nextKey()) {
        String serial = task.getCurrentKey().toString();
        if (sample.wants(Md5.of(serial))) {
          meters.read(
              serial,
              task.getValues(),
              plan.rules,
              (dataset, pass) -> out.add(serial.getBytes(UTF_8), errors(pass.trial(clock))));
        }
      }
    }
  }

  private static Packer errors(EstimateTrial meter) {
    Packer entry = new Packer();
    for (Trial trial : TRIALS) {
      EstimateTrial.Errors errors = meter.run(trial.hours, trial.withRegister);
      entry
          .count(errors.stretches())
          .real(errors.used())
          .real(errors.own())
          .real(errors.industry());
    }
    return entry;
  }
}
