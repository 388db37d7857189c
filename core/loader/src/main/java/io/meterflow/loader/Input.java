package io.meterflow.loader;

import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The files and their format. Hadoop does the splitting and the reading. */
final class Input<K, V> {
  private static final String BUFFER_KEY = "io.file.buffer.size";
  private static final int SMALLEST_BUFFER = 1 << 16;
  private static final Pattern WITH_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:/.*");

  private final Supplier<? extends InputFormat<K, V>> formats;
  private final String typed;
  private final JobConf conf;
  private final AbsentCodecs absentCodecs;

  Input(Supplier<? extends InputFormat<K, V>> formats, LoaderConfig config) {
    this.formats = formats;
    typed = config.input;
    conf = config.hadoop == null ? new JobConf() : new JobConf(config.hadoop);
    if (config.nameNode != null) {
      FileSystem.setDefaultUri(conf, config.nameNode);
    }
    LoaderConfig.check(
        conf.getInt(LineRecordReader.MAX_LINE_LENGTH, Integer.MAX_VALUE) == Integer.MAX_VALUE,
        LineRecordReader.MAX_LINE_LENGTH + " would drop long lines without a word. Unset it.");
    absentCodecs = new AbsentCodecs(conf);
    conf.setBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, true);
    conf.setInt(BUFFER_KEY, Math.max(SMALLEST_BUFFER, conf.getInt(BUFFER_KEY, 0)));
  }

  private Path path() throws IOException {
    // The three-part form keeps a colon in a file's name from being read as a scheme.
    Path path =
        WITH_SCHEME.matcher(typed).matches() ? new Path(typed) : new Path(null, null, typed);
    return path.getFileSystem(conf).makeQualified(path);
  }

  /** What the nodes must agree on. They may know the name node by different names. */
  String describe() throws IOException {
    URI uri = path().toUri();
    return uri.getScheme()
        + ":"
        + uri.getPath()
        + " as "
        + formats.get().getClass().getSimpleName();
  }

  List<BlockQueue.Offer> blocks() throws IOException, InterruptedException {
    Path path = path();
    Job job = Job.getInstance(conf);
    // Under Kerberos, Hadoop fetches tokens as if for YARN, and insists on a name for their
    // renewer.
    job.getConfiguration().setIfUnset(YarnConfiguration.RM_PRINCIPAL, "nobody");
    FileInputFormat.setInputPaths(job, InputGlob.of(path, path.getFileSystem(conf)));
    List<BlockQueue.Offer> blocks = new ArrayList<>();
    for (InputSplit split : newFormat(job.getConfiguration()).getSplits(job)) {
      if (split instanceof FileSplit part) {
        absentCodecs.requireNoneFor(part.getPath());
      }
      DataOutputBuffer out = new DataOutputBuffer();
      out.writeUTF(split.getClass().getName());
      ((Writable) split).write(out);
      blocks.add(
          new BlockQueue.Offer(
              ByteBuffer.wrap(Arrays.copyOf(out.getData(), out.getLength())),
              List.of(split.getLocations())));
    }
    if (blocks.isEmpty()) {
      throw new FileNotFoundException(path + " has no files");
    }
    return blocks;
  }

  /** A context for one thread, since some readers change their configuration. */
  TaskAttemptContext newContext() {
    return new TaskAttemptContextImpl(new JobConf(conf), new TaskAttemptID());
  }

  InputSplit split(byte[] block, TaskAttemptContext context) throws IOException {
    DataInput in = new DataInputStream(new ByteArrayInputStream(block));
    String name = in.readUTF();
    try {
      InputSplit split =
          ReflectionUtils.newInstance(
              conf.getClassByName(name).asSubclass(InputSplit.class), context.getConfiguration());
      ((Writable) split).readFields(in);
      return split;
    } catch (ClassNotFoundException missing) {
      throw new IOException("the class " + name + " is not on this node's class path", missing);
    }
  }

  RecordReader<K, V> newReader(InputSplit split, TaskAttemptContext context)
      throws IOException, InterruptedException {
    return newFormat(context.getConfiguration()).createRecordReader(split, context);
  }

  private InputFormat<K, V> newFormat(Configuration settings) {
    InputFormat<K, V> format = formats.get();
    ReflectionUtils.setConf(format, settings);
    return format;
  }
}
