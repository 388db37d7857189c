package io.meterflow.runtime.job;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Where a job's tasks run, and how much of that place one task gets. */
public final class Engine {
  private static final long MEBIBYTE = 1 << 20;
  private static final long HEAP_PER_LOCAL_TASK = 400 * MEBIBYTE;

  /** A reducer holds a file and a buffer open for each map output that it merges. */
  private static final int MERGED_AT_ONCE = 100;

  private static final int FILE_BUFFER_BYTES = 1 << 17;

  private static final String TASK_HEAP = "meterflow.internal.task-heap-bytes";

  private Engine() {}

  public static boolean inProcess(Configuration conf) {
    return MRConfig.LOCAL_FRAMEWORK_NAME.equals(
        conf.get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME));
  }

  /** The heap that the calling task may count on. In process, tasks share one. */
  public static long taskHeapBytes(Configuration conf) {
    return conf.getLong(TASK_HEAP, Runtime.getRuntime().maxMemory());
  }

  /** The memory in which a map task may collect its output, before that goes to the sort buffer. */
  public static long collectingBytes(Configuration conf) {
    long heap = taskHeapBytes(conf);
    long sortBuffer =
        MEBIBYTE * conf.getInt(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB);
    return Math.min(Integer.MAX_VALUE, Math.max(heap / 8, heap * 13 / 20 - sortBuffer));
  }

  /**
   * The number of tasks for some work: enough to keep each below the largest share, and in process
   * a whole number of rounds over the cores, unless that would take shares below the smallest.
   */
  public static int tasksFor(Configuration conf, long work, long smallestShare, long largestShare) {
    long needed = (work + largestShare - 1) / largestShare;
    int slots = inProcess(conf) ? localSlots() : 1;
    long wholeRounds = (needed + slots - 1) / slots * slots;
    return (int) Math.max(1, Math.min(wholeRounds, Math.max(needed, work / smallestShare)));
  }

  /** Sets a key of Hadoop's unless the user or the site has. */
  public static void suggest(Configuration conf, String key, Object value) {
    if (!isGiven(conf, key)) {
      conf.set(key, value.toString());
    }
  }

  /** Whether the user or the site has set a key. */
  public static boolean isGiven(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    return sources != null && !sources[sources.length - 1].endsWith("-default.xml");
  }

  /** Fits Hadoop's local runner, which by default runs one task at a time, to this machine. */
  static void tuneLocalRunner(Configuration conf, Path scratch) {
    int slots = localSlots();
    long taskHeap = Runtime.getRuntime().maxMemory() / slots;
    conf.setLong(TASK_HEAP, taskHeap);
    suggest(conf, "mapreduce.local.map.tasks.maximum", slots);
    suggest(conf, "mapreduce.local.reduce.tasks.maximum", slots);
    // Map output comes in bursts, so an early spill would only add a merge.
    suggest(conf, MRJobConfig.MAP_SORT_SPILL_PERCENT, 0.99);
    suggest(conf, MRJobConfig.IO_SORT_FACTOR, MERGED_AT_ONCE);
    LocalShuffle.use(conf);
    suggest(conf, MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, 200);
    suggestFileBuffer(conf);
    String folder = scratch.toUri().getPath();
    conf.set(MRConfig.LOCAL_DIR, folder + "/tasks");
    conf.set("mapreduce.jobtracker.staging.root.dir", folder + "/staging");
    conf.set("io.seqfile.local.dir", folder + "/sort");
    if (UserGroupInformation.isSecurityEnabled()) {
      fitToKerberos(conf);
    }
  }

  /** With Hadoop's 4 KB, a shuffle on the local disk is mostly calls to the kernel. */
  static void suggestFileBuffer(Configuration conf) {
    suggest(conf, CommonConfigurationKeysPublic.IO_FILE_BUFFER_SIZE_KEY, FILE_BUFFER_BYTES);
  }

  /** Tasks in this process use the user's own ticket, but Hadoop prepares them as if for YARN. */
  private static void fitToKerberos(Configuration conf) {
    conf.set(MRJobConfig.JOB_NAMENODES, FileSystem.DEFAULT_FS);
    // Hadoop insists on a name for the renewer of tokens, though nobody will renew these.
    if (conf.getTrimmed(YarnConfiguration.RM_PRINCIPAL, "").isEmpty()) {
      conf.set(YarnConfiguration.RM_PRINCIPAL, "nobody");
    }
  }

  /** Sizes the map side's sort buffer, which each task allocates in full, for its output. */
  public static void expectMapOutput(Configuration conf, long bytesPerTask) {
    if (inProcess(conf)) {
      long bytes = Math.min(bytesPerTask * 3 / 2, taskHeapBytes(conf) / 4);
      suggest(conf, MRJobConfig.IO_SORT_MB, Math.min(1024, bytes / MEBIBYTE + 2));
    }
  }

  private static int localSlots() {
    Runtime runtime = Runtime.getRuntime();
    return (int)
        Math.max(
            1, Math.min(runtime.availableProcessors(), runtime.maxMemory() / HEAP_PER_LOCAL_TASK));
  }
}
