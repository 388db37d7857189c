package io.meterflow.readings.members;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.meters.Users;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinedMembersTest {
  private static final String FIRST = "serial,user key,username\nM1,k1,one\n";

  @TempDir Path folder;

  private Users users(String text) throws IOException {
    PrintWriter unread = new PrintWriter(new StringWriter());
    return MemberFiles.users(
        Optional.of(Files.writeString(folder.resolve("users.csv"), text).toString()),
        Settings.DEFAULTS,
        new Configuration(),
        new Console(unread, unread, false));
  }

  @Test
  void theSameHeaderAgainIsNoMember() throws IOException {
    Users users = users(FIRST + "Serial,User key,Username\nM2,k2,two\nmeter,north,office\n");
    assertThat(users.serials()).containsExactlyInAnyOrder("M1", "M2", "meter");
    assertThat(users.of("M2").key()).isEqualTo("k2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"serial,username,user key", "serial,user key,username,from,to"})
  void anotherHeaderIsRefused(String second) {
    assertThatThrownBy(() -> users(FIRST + second + "\nM2,two,k2\n"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("line 3")
        .hasMessageContaining("another table");
  }
}
