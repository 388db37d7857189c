package io.meterflow.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.engine.Md5;
import io.meterflow.readings.mapreduce.ReadingsInputFormat;
import io.meterflow.tables.DigestRanges;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** Puts each serial's digest before it, so that meters reach the reducers in the tables' order. */
public final class DigestMapper extends Mapper<Text, BytesWritable, BytesWritable, BytesWritable> {
  /** Follows {@link ReadingsInputFormat#configure}, which sets up the map side for serials. */
  static void configure(Job job) {
    job.setMapperClass(DigestMapper.class);
    job.setMapOutputKeyClass(BytesWritable.class);
    job.setPartitionerClass(DigestRanges.class);
  }

  @Override
  protected void map(Text serial, BytesWritable series, Context task)
      throws IOException, InterruptedException {
    ByteBuffer key =
        Md5.of(serial.toString()).writeTo(ByteBuffer.allocate(Md5.BYTES + serial.getLength()));
    task.write(
        new BytesWritable(key.put(serial.getBytes(), 0, serial.getLength()).array()), series);
  }

  static String serialOf(BytesWritable key) {
    return new String(key.getBytes(), Md5.BYTES, key.getLength() - Md5.BYTES, UTF_8);
  }
}
