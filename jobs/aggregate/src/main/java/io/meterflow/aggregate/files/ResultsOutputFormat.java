package io.meterflow.aggregate.files;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.fold.BlockKey;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.Group;
import io.meterflow.meters.GroupStatistics;
import io.meterflow.meters.Users;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.results.DistrictRows;
import io.meterflow.results.ResultFile;
import io.meterflow.results.ResultFormat;
import io.meterflow.results.ResultRows;
import io.meterflow.results.report.Excerpts;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.CacheFile;
import io.meterflow.runtime.job.Listing;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.Rows;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Writes each reducer's statistics to its parts of the files, and its excerpts for the report. */
public final class ResultsOutputFormat extends FileOutputFormat<BlockKey, GroupStatistics> {
  static final Listing EXCERPTS = new Listing("excerpts");

  static final Listing DISTRICT_ALERTS = new Listing("districts");

  private static final String ROWS_WRITTEN = "Meterflow rows written";
  private static final CacheFile<Map<Dataset, List<Group>>> GROUPS =
      new CacheFile<>("result-groups", ResultsOutputFormat::pack, ResultsOutputFormat::unpack);

  /** Sets up a job to write the files of each dataset that has groups here. */
  static void configure(
      Workspace workspace,
      Job job,
      Map<Dataset, List<Group>> groups,
      Users users,
      MeterPlan plan,
      Path parts)
      throws IOException {
    GROUPS.attach(workspace, job, groups);
    MemberFiles.USERS.attach(workspace, job, users);
    MeterPlan.CACHED.attach(workspace, job, plan);
    job.setOutputFormatClass(ResultsOutputFormat.class);
    setOutputPath(job, parts);
  }

  /** Joins a finished job's parts into the folder's files, and returns the rows of each. */
  static Map<String, Long> join(
      Job job, Path parts, Collection<Dataset> datasets, Counters counters, OutputFolder folder)
      throws IOException {
    MeterPlan plan = MeterPlan.CACHED.load(job.getConfiguration());
    ResultFormat format = plan.format();
    Map<String, Long> rows = new LinkedHashMap<>();
    for (Dataset dataset : datasets) {
      for (ResultFile file : filesOf(dataset, datasets, plan)) {
        String name = file.fileName(dataset, format);
        format.join(parts, file.columns(), folder.draft(name), job.getConfiguration());
        rows.put(name, counters.findCounter(ROWS_WRITTEN, name).getValue());
      }
    }

    return rows;
  }

  @Override
  public RecordWriter<BlockKey, GroupStatistics> getRecordWriter(TaskAttemptContext task)
      throws IOException {
    Map<Dataset, List<Group>> groups = GROUPS.load(task.getConfiguration());
    Users users = MemberFiles.USERS.load(task.getConfiguration());
    Map<Dataset, ResultRows> writers = new EnumMap<>(Dataset.class);
    Map<String, Rows> byName = new HashMap<>();
    MeterPlan plan = MeterPlan.CACHED.load(task.getConfiguration());
    Listing.Writer alerts = DISTRICT_ALERTS.writer(task);
    Map<Dataset, DistrictRows> districts = new EnumMap<>(Dataset.class);
    Listing.Writer excerpts = EXCERPTS.writer(task);
    for (Map.Entry<Dataset, List<Group>> own : groups.entrySet()) {
      Dataset dataset = own.getKey();
      Map<ResultFile, Rows> files = new EnumMap<>(ResultFile.class);
      for (ResultFile file : filesOf(dataset, groups.keySet(), plan)) {
        Rows rows = open(task, file, dataset, plan.format());
        files.put(file, rows);
        byName.put(file.fileName(dataset, plan.format()), rows);
      }
      Excerpts taken =
          new Excerpts(
              own.getValue(),
              dataset == Collections.min(groups.keySet()),
              excerpt -> excerpts.add(new byte[1], new Packer().bytes(excerpt.toByteArray())));
      Rows balance = files.get(ResultFile.BALANCE);
      if (balance != null) {
        districts.put(
            dataset,
            new DistrictRows(
                balance,
                taken,
                plan.days(),
                plan.results().alerts(),
                (group, alert) -> {
                  Packer entry = new Packer();
                  MemberFiles.packGroup(group, entry);
                  alerts.add(new byte[1], IncidentPacking.pack(alert, entry));
                }));
      }
      writers.put(dataset, new ResultRows(files, users, taken));
    }
    return new RecordWriter<>() {
      @Override
      public void write(BlockKey key, GroupStatistics statistics) throws IOException {
        Group group = requireNonNull(groups.get(key.dataset())).get(key.group());
        DatedMembers dated = plan.dated().get(key.group());
        requireNonNull(writers.get(key.dataset()))
            .write(group, dated, key.block(), statistics, plan.days(), plan.unit());
        if (dated != null && districts.containsKey(key.dataset())) {
          districts.get(key.dataset()).add(group, dated, key.block(), statistics);
        }
      }

      @Override
      public void close(TaskAttemptContext context) throws IOException {
        try (excerpts;
            alerts;
            DistrictRows balance = districts.get(Dataset.READINGS)) {
          for (ResultRows writer : writers.values()) {
            writer.close();
          }
        }
        byName.forEach(
            (name, rows) -> context.getCounter(ROWS_WRITTEN, name).increment(rows.rows()));
      }
    };
  }

  private static List<ResultFile> filesOf(
      Dataset dataset, Collection<Dataset> all, MeterPlan plan) {
    return ResultFile.of(
        dataset,
        dataset == Dataset.FORECASTS && all.contains(Dataset.READINGS),
        plan.hasDistricts());
  }

  private Rows open(TaskAttemptContext task, ResultFile file, Dataset dataset, ResultFormat format)
      throws IOException {
    Path standard = getDefaultWorkFile(task, "");
    return format.createPart(
        new Path(standard.getParent(), file.fileName(dataset, format) + "-" + standard.getName()),
        file.columns(),
        task.getConfiguration(),
        task.getTaskAttemptID().getTaskID().getId() == 0);
  }

  private static void pack(Map<Dataset, List<Group>> groups, Packer out) {
    groups.forEach((dataset, list) -> out.text(dataset.name()).list(list, MemberFiles::packGroup));
  }

  private static Map<Dataset, List<Group>> unpack(Unpacker in) {
    Map<Dataset, List<Group>> groups = new EnumMap<>(Dataset.class);
    while (in.hasMore()) {
      groups.put(Dataset.valueOf(in.text()), in.list(MemberFiles::unpackGroup));
    }
    return groups;
  }
}
