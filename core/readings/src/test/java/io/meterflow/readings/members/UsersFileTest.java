package io.meterflow.readings.members;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.meters.User;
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

class UsersFileTest {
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

  @ParameterizedTest
  @ValueSource(strings = {";", ",", "\t"})
  void theFirstUsersCountWithoutANameOrAKey(String separator) throws IOException {
    Users users = users("M1;k1;\n0042;;two\nM3;k3;three\n".replace(";", separator));
    assertThat(users.of("M1")).isEqualTo(new User("k1", ""));
    assertThat(users.of("0042")).isEqualTo(new User("", "two"));
    assertThat(users.of("M3")).isEqualTo(new User("k3", "three"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Users;2024;", "Export 7;north;", "2024-03-01;export;", "1.3.2024;all", "Q1;;"})
  void aTitleIsNoUser(String title) throws IOException {
    assertThat(users(title + "\nM1;k1;one\n").serials()).containsExactly("M1");
    assertThat(users(title + "\nusername;serial;key\none;M1;k1\n").of("M1").key()).isEqualTo("k1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"M1;k1", "M1,k1", "serial,customer\nM1,k1", "north;k1", "M1 k1 one", "M1\nM2"})
  void aFileOfTooFewFieldsIsRefused(String text) {
    assertThatThrownBy(() -> users(text + "\n"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("too few fields");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ";;\n", "Users\nserial;user key;username\n"})
  void aFileWithNobodyInItHasNoUsers(String text) throws IOException {
    assertThat(users(text).serials()).isEmpty();
  }
}
