package io.meterflow.loader;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/** Hadoop's format of text, which reads plain files with a {@link PlainLineReader}. */
final class LinesFormat extends TextInputFormat {
  private static final String DELIMITER = "textinputformat.record.delimiter";

  @Override
  public RecordReader<LongWritable, Text> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    Configuration conf = context.getConfiguration();
    boolean plain =
        conf.get(DELIMITER) == null
            && new CompressionCodecFactory(conf).getCodec(((FileSplit) split).getPath()) == null;
    return plain ? new PlainLineReader() : super.createRecordReader(split, context);
  }
}
