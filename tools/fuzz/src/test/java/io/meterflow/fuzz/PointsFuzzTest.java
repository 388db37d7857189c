package io.meterflow.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.meterflow.phasor.archive.Format;
import io.meterflow.phasor.points.Dbase;
import io.meterflow.phasor.points.Metadata;
import io.meterflow.phasor.points.Rates;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** The three forms of a historian's metadata. */
@SuppressWarnings("StringConcatToTextBlock") // Line ends are part of the data.
class PointsFuzzTest {
  @TempDir static Path folder;

  static Stream<byte[]> seeds() throws IOException {
    ByteArrayOutputStream variable = new ByteArrayOutputStream();
    Dbase.writeCount(variable, 2);
    Dbase.writePoint(variable, 1, "PMU:F", "FREQ", 30);
    Dbase.writePoint(variable, 7, "PMU:V", "VPHA", 1000);
    byte[] fixed = new byte[2664];
    Format.view(fixed)
        .put(1696, "PMU:F".getBytes(UTF_8))
        .put(1776, "FREQ".getBytes(UTF_8))
        .putFloat(2104, 0.0333f)
        .putInt(2116, 8);
    return Stream.concat(
        Stream.of(variable.toByteArray(), fixed),
        Inputs.of(
            "point_id,name,signal_type,rate,enabled\n"
                + "7,Bus 1,FREQ,30,no\n"
                + "8,\"two\n"
                + "lines\",VPHA,1e3,\n",
            "Points\r\n\r\nHistorianID;PointTag;ScanRate\r\n7,0; Bus ;0,001\r\n"));
  }

  @MethodSource("seeds")
  @FuzzTest
  void areWithinTheLimitsOrRefused(byte[] input) throws Exception {
    for (String name : List.of("points.csv", "ppa_dbase.dat", "ppa_dbase.dat2")) {
      FileStatus file = Inputs.write(folder, name, input);
      Inputs.unlessRefused(() -> Metadata.read(file, UTF_8, Inputs.CONF).values())
          .ifPresent(
              points ->
                  assertThat(points)
                      .allMatch(
                          point ->
                              point.id() > 0
                                  && point.rate() >= 0
                                  && point.rate() <= Rates.HIGHEST));
    }
  }
}
