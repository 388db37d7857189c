package io.meterflow.ftpgateway.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.ftpserver.ftplet.User;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("StringConcatToTextBlock") // Line ends are part of the data.
class ConfigFilesTest {
  private static final String USER =
      "ftpserver.user.a.userpassword=5ebe2294ecd0e0f08eab7690d2a6ee69\n"
          + "ftpserver.user.a.homedirectory=/a\n";

  @TempDir Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("file.properties"), text);
  }

  @Test
  void readsTheServerFileOfHdfsOverFtp() throws IOException {
    Path file =
        file(
            "\ufeff#ports\r\n"
                + "port = 2222\r\n"
                + "data-ports = 2223-2225 \r\n"
                + "#ssl-port = 2226\r\n"
                + "hdfs-uri = hdfs://localhost:9000\r\n"
                + "superuser = hadoop\r\n");
    ServerSettings settings = ServerSettings.read(Optional.of(file), Map.of("port", "21"));
    assertThat(settings.plain()).contains(new ServerSettings.Door(21, "2223-2225"));
    assertThat(settings.implicit()).isEmpty();
    assertThat(settings.address().isLoopbackAddress()).isTrue();
    assertThat(settings.fileSystem()).contains(URI.create("hdfs://localhost:9000"));
    assertThat(settings.account()).contains("hadoop");
  }

  @ParameterizedTest
  @CsvSource({
    "requre-tls=true,is not one of",
    "port=70000,65535",
    "data-ports=9-2,2223",
    "ssl-port=990,keystore",
    "keystore=absent,no file",
    "hdfs-uri=host,URI"
  })
  void refusesAFaultyServerFile(String text, String cause) throws IOException {
    Path file = file(text);
    assertThatThrownBy(() -> ServerSettings.read(Optional.of(file), Map.of()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("file.properties", cause);
  }

  @ParameterizedTest
  @CsvSource({
    "enableflg=false,enableflg",
    "enableflag=nope,true or false",
    "enableflag=,true or false",
    "homedirectory=a,full path",
    "homedirectory=/a/..,full path",
    "userpassword=plain,not a hash"
  })
  void refusesAFaultyUsersFile(String line, String cause) throws IOException {
    Path file = file(USER + "ftpserver.user.a." + line);
    assertThatThrownBy(() -> AccountsFile.read(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("plain");
  }

  @Test
  void addingAUserKeepsTheOtherLinesAndSaltsThePassword() throws IOException {
    Path file = file("# Ours\n" + USER + "ftpserver.user.a.idletime=60");
    assertThatThrownBy(() -> AccountsFile.write(file, "a", "/b", true, false, () -> "same"))
        .hasMessageContaining("--replace");
    AccountsFile.write(file, "a", "/b/", true, true, () -> "same");
    AccountsFile.write(file, "b", "/ä b", false, false, () -> "same");
    assertThat(file).content().startsWith("# Ours\n").doesNotContain("5ebe2294", "same");
    Map<String, User> users = AccountsFile.read(file).users();
    assertThat(users.values()).extracting(User::getHomeDirectory).containsExactly("/b", "/ä b");
    assertThat(users.get("a").getMaxIdleTime()).isEqualTo(60);
    assertThat(users.get("a").getPassword()).isNotEqualTo(users.get("b").getPassword());
    assertThat(Passwords.matches("other", users.get("a").getPassword())).isFalse();
  }
}
