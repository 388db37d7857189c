package io.meterflow.readings.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.util.Arrays;
import java.util.Comparator;

/**
 * A row of set-aside.csv.
 *
 * @param register or the consumption, where the value has no register
 * @param reason empty if later values have shown that nothing was wrong
 */
public record RegisterNote(String serial, long epochSecond, double register, String reason) {
  /** That of the file, where serials are in the order of their bytes. */
  public static final Comparator<RegisterNote> ORDER =
      Comparator.<RegisterNote, byte[]>comparing(
              note -> note.serial.getBytes(UTF_8), Arrays::compareUnsigned)
          .thenComparingLong(RegisterNote::epochSecond);

  /** Receipts keep this form on disk. */
  public Packer pack(Packer out) {
    return out.text(serial).signed(epochSecond).real(register).text(reason);
  }

  public static RegisterNote unpack(Unpacker in) {
    return new RegisterNote(in.text(), in.signed(), in.real(), in.text());
  }
}
