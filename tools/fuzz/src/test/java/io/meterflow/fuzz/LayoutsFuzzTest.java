package io.meterflow.fuzz;

import static java.util.stream.Collectors.joining;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** Files with a reading or a day on each line. */
@SuppressWarnings("StringConcatToTextBlock") // Line ends are part of the data.
class LayoutsFuzzTest {
  @TempDir static Path folder;

  private static String cells(int count, IntFunction<String> cell) {
    return IntStream.range(0, count).mapToObj(cell).collect(joining(","));
  }

  static Stream<byte[]> seeds() {
    String days =
        Stream.of(
                "2024-03-31," + cells(23, at -> at % 5 + ""),
                "2024-10-27," + cells(25, at -> at % 3 + ".5"),
                "2024-10-28," + cells(24, at -> at % 2 + ""))
            .collect(joining("\nA,", "\nA,", "\n"));
    return Inputs.of(
        "\n"
            + "serial;timestamp;volume;difference\n"
            + "A;2024-03-24T23:08:24Z;588.4;0\n"
            + "B;2024-03-24T23:10:14Z;2.2;8\n"
            + "A;1711325304;590;1.6\n",
        "\n"
            + "\uFEFFExport\r\n\r\n"
            + "\"Meter ID\",Date,Time,Usage (kWh)\r\n"
            + ",,,kWh\r\n"
            + "\"A\"\"1\",1/31/24,2:30 PM,\"1,234.5\"\r\n"
            + "=\"007\",2/1/24,3:00 AM, 2 \r\n"
            + "Total,,,9\r\n",
        "\n"
            + "meter\ttime\tregister\r"
            + "A\t27.10.2024 02:30\t1,5\r"
            + "A\t27.10.2024 02:30\t2,5\r"
            + "A\t27.10.2024 02:00\t2\r"
            + "A\t31.03.2024 02:30\t1\r"
            + "A\t31.03.2024 03:30\t1\r",
        "\nA;27/10/2024 02:00:00;5\nA;27/10/2024 02:00:00;6\n\"B;27/10/2024 03:00:00;7\n",
        "time.marks=end\nX;Y;A;01/02/2024 10:00:00;5;1\nX;Y;A;01/02/2024 11:00:00;7;2\n",
        "column.serial=#1+#2&column.time=#3&column.difference=#4&time.format=yyyyMMddHH\n"
            + "A|in|2024013114|1\n"
            + "A|out|2024013114|2\n",
        "time.near=2024-02-03&serial=M&separator=;&decimal=comma&encoding=latin1\n"
            + "start;end;usage\n"
            + "01/02/2024;02/02/2024;1.234\n",
        "\nmeter,date," + cells(24, at -> "%02d:00".formatted(at)) + days,
        "\nmeter,day," + cells(25, at -> "H" + (at + 1)) + days,
        "\nnmi,date," + cells(24, at -> at + ":00-" + (at + 1) + ":00") + ",total" + days,
        "column.serial=#1&column.time=#2&column.register=#3..#26" + days);
  }

  @MethodSource("seeds")
  @FuzzTest
  void readTheSameWhereverTheyAreCut(byte[] input) throws Exception {
    ReadingsCheck.run(folder, input);
  }
}
