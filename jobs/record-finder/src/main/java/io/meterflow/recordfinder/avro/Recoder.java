package io.meterflow.recordfinder.avro;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.avro.AvroTypeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** Rewrites blocks in a reader's schema, which leaves aliases, defaults and promotion to Avro. */
public final class Recoder implements AvroFile.BlockReader {
  private final Skipper skipper;
  private final GenericDatumReader<Object> reader;
  private final GenericDatumWriter<Object> writer;
  private final AvroFile.BlockReader next;

  public Recoder(Schema written, Schema wanted, AvroFile.BlockReader next) {
    skipper = Skipper.of(written);
    reader = new GenericDatumReader<>(written, wanted);
    writer = new GenericDatumWriter<>(wanted);
    this.next = next;
  }

  @Override
  public void read(Cursor block, int records) throws IOException {
    int from = block.position();
    // Avro's decoder would allocate whatever a damaged length says.
    for (int i = 0; i < records; i++) {
      block.skip(skipper);
    }
    if (block.remaining() < 0) {
      throw Encoding.overrun();
    }
    BinaryDecoder in =
        DecoderFactory.get().binaryDecoder(block.bytes(), from, block.position() - from, null);
    ByteArrayOutputStream recoded = new ByteArrayOutputStream();
    BinaryEncoder out = EncoderFactory.get().binaryEncoder(recoded, null);
    try {
      for (int i = 0; i < records; i++) {
        writer.write(reader.read(null, in), out);
      }
    } catch (AvroTypeException | IOException misfit) {
      throw new DamagedException("a record does not fit --schema (" + misfit.getMessage() + ")");
    }
    out.flush();
    next.read(new Cursor(recoded.toByteArray(), 0, recoded.size()), records);
  }
}
