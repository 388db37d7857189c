package io.meterflow.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** Groups and users files. */
@SuppressWarnings("StringConcatToTextBlock") // Line ends are part of the data.
class MembersFuzzTest {
  @TempDir static Path folder;

  static Stream<byte[]> seeds() {
    return Inputs.of(
        "UTILITY;8cb82b4e-0415-4552-aaa8-a5dfaf26579e;;A;Europe/Madrid\n"
            + "AREA;u;north;A;UTC\n"
            + "set;s;;=\"007\";+01:00\n",
        "Groups\r\n\r\nSerial,Type,Group key,Time zone\r\nA,SET,\"a, b\",utc\r\n",
        "A;8cb82b4e-0415-4552-aaa8-a5dfaf26579e;a@example.org;\"Two\nlines\";B\nA;k;b;;\n",
        "username\tmeter\tuser key\na\tA\tk\n");
  }

  @MethodSource("seeds")
  @FuzzTest
  void areReadOrRefused(byte[] input) throws Exception {
    String path = Inputs.write(folder, "members.csv", input).getPath().toString();
    PrintWriter unread = new PrintWriter(new StringWriter());
    Console console = new Console(unread, unread, false);
    Inputs.unlessRefused(() -> MemberFiles.groups(path, Settings.DEFAULTS, Inputs.CONF, console))
        .ifPresent(
            read -> assertThat(read.groups()).isNotEmpty().allMatch(group -> group.members() > 0));
    Inputs.unlessRefused(
            () -> MemberFiles.users(Optional.of(path), Settings.DEFAULTS, Inputs.CONF, console))
        .ifPresent(read -> assertThat(read.serials()).doesNotContain(""));
  }
}
