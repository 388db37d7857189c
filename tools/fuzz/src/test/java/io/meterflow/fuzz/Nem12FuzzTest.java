package io.meterflow.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings("StringConcatToTextBlock") // Line ends are part of the data.
class Nem12FuzzTest {
  @TempDir static Path folder;

  static Stream<byte[]> seeds() {
    String channel = "200,N1,E1B1,1,E1,N1,S,kWh,60,\n";
    String day = "300,20240131," + "1,0.5,,".repeat(8) + "V,,,20240201000000,\n";
    String correction =
        "200,N1,E1,1,E1,N1,S,Wh,30,\n300,20240131," + "7,".repeat(48) + "A,,,20240202000000,\n";
    String whole =
        "\n100,NEM12,202402010000,A,B\n"
            + channel
            + day
            + "400,1,2,N,,\n400,3,24,S14,,\n500,O,,,\n"
            + correction
            + "900\n";
    return Inputs.of(
        whole,
        whole.replace(',', ';').replace('.', ',').replace("\n", "\r\n"),
        "\n" + (channel + day + correction).replace('\n', '\r'),
        "nem12.suffixes=B\n" + channel + day + channel.replace(",E1,", ",B1,") + day + "900");
  }

  @MethodSource("seeds")
  @FuzzTest
  void readsTheSameWhereverItIsCut(byte[] input) throws Exception {
    ReadingsCheck.run(folder, input);
  }
}
