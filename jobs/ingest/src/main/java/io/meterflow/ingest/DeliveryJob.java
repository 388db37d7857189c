package io.meterflow.ingest;

import io.meterflow.engine.Md5;
import io.meterflow.engine.Packing;
import io.meterflow.engine.SeriesCodec;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.Series;
import io.meterflow.meters.TimeSet;
import io.meterflow.meters.Units;
import io.meterflow.meters.Zones;
import io.meterflow.readings.Count;
import io.meterflow.readings.Tally;
import io.meterflow.readings.mapreduce.Findings;
import io.meterflow.readings.mapreduce.InputFiles;
import io.meterflow.readings.mapreduce.MeterReader;
import io.meterflow.readings.mapreduce.ReadingsInputFormat;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.job.Intermediates;
import io.meterflow.runtime.job.Listing;
import io.meterflow.runtime.job.TaskFaults;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.OutputKind;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.DigestRanges;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/** The job that reads and checks a delivery, and packs it into a receipt. It needs no table. */
public final class DeliveryJob
    extends Reducer<BytesWritable, BytesWritable, BytesWritable, BytesWritable> {
  private static final Listing TIMES = new Listing("times");

  /** Throws if a workflow would refuse the delivery. */
  public static void check(Delivery delivery, Configuration conf, Console console)
      throws IOException, InterruptedException {
    read(delivery, new Edition(delivery.day(), 0), Optional.empty(), conf, console);
  }

  static void read(
      Delivery delivery,
      Edition edition,
      Optional<Path> receipt,
      Configuration conf,
      Console console)
      throws IOException, InterruptedException {
    Settings given = delivery.settings();
    Settings settings =
        given.with(
            "input.time.near", given.find("input.time.near").orElse(delivery.day().toString()));
    InputFiles input =
        InputFiles.inspect(Map.of(delivery.dataset(), delivery.files()), settings, conf, console);
    input.requireSerials();
    try (Workspace workspace = Workspace.open(conf, settings, console)) {
      Path folder = receipt.orElse(workspace.path("receipt"));
      Path parts = new Path(folder, Receipt.PARTS);
      Counters counters = workspace.run(job(workspace, input, edition, parts), "Checking");
      Findings findings = new Findings(input, workspace.conf(), parts, counters);
      Units units = findings.check();
      Tally tally = findings.tally(delivery.dataset());
      console.print(String.join("\n", tally.describe(delivery.dataset(), input.files().size())));
      StoreUnits.requireChoice(units);
      if (receipt.isEmpty()) {
        findings.warn(console, "the day's export will list them");
        return;
      }
      try (OutputFolder report =
          OutputFolder.open(OutputKind.INGEST_REPORT, new Path(folder, Receipt.REJECTED), conf)) {
        findings.report(report, Zones.UTC, console);
        report.publish();
      }
      FileSystem fs = folder.getFileSystem(conf);
      TimeSet times = new TimeSet();
      TIMES.read(
          workspace.conf(),
          parts,
          entry -> {
            times.addAll(Packing.times(entry));
            return true;
          });
      new ReceiptFormat.Contents(ReceiptFormat.FORMAT, tally.get(Count.USED), times, units)
          .write(fs, folder);
      for (FileStatus listing : fs.listStatus(parts, path -> path.getName().startsWith("_"))) {
        fs.delete(listing.getPath(), true);
      }
    }
  }

  private static Job job(Workspace workspace, InputFiles input, Edition edition, Path parts)
      throws IOException {
    Job job =
        workspace.newJob(
            "check " + edition.day(),
            DeliveryJob.class,
            MeterReader.class,
            Md5.class,
            DigestRanges.class,
            Dataset.class,
            IntArrayList.class);
    ReadingsInputFormat.configure(workspace, job, input);
    DigestMapper.configure(job);
    Edition.CACHED.attach(workspace, job, edition);
    job.setReducerClass(DeliveryJob.class);
    Intermediates.writeTo(job, parts, BytesWritable.class);
    FileOutputFormat.setOutputCompressorClass(job, SnappyCodec.class);
    SequenceFileOutputFormat.setOutputCompressionType(job, SequenceFile.CompressionType.BLOCK);
    return job;
  }

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    TaskFaults.report(
        task,
        () -> {
          Edition edition = Edition.CACHED.load(task.getConfiguration());
          TimeSet times = new TimeSet();
          Packer packed = new Packer();
          try (MeterReader meters = new MeterReader(task)) {
            while (task.nextKey()) {
              packed.clear();
              meters.readAsGiven(
                  DigestMapper.serialOf(task.getCurrentKey()),
                  task.getValues(),
                  (dataset, channels) -> {
                    edition.pack(packed);
                    for (Series series : channels) {
                      times.addAll(TimeSet.of(series));
                      packed.bytes(SeriesCodec.pack(FileReducer.storable(series)));
                    }
                  });
              if (packed.size() > 0) {
                task.write(task.getCurrentKey(), packed.asWritable());
              }
            }
          }
          try (Listing.Writer out = TIMES.writer(task)) {
            out.add(new byte[1], Packing.pack(times, new Packer()));
          }
        });
  }
}
