package io.meterflow.ftpgateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.ftpgateway.config.AccountsFile;
import io.meterflow.ftpgateway.config.FileUsers;
import io.meterflow.ftpgateway.config.ServerSettings;
import io.meterflow.runtime.job.PlainLocalFileSystem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPSClient;
import org.apache.commons.net.util.TrustManagerUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The protocol, on the local disk. PhasorIT has HDFS. */
class GatewayTest {
  private static final byte[] CONTENT = "one\r\ntwo\nthree\r".getBytes(UTF_8);

  @TempDir Path folder;
  private Path home;
  private Path users;
  private Gateway gateway;
  private final List<FTPClient> clients = new ArrayList<>();

  @BeforeEach
  void writeUsers() throws IOException {
    home = folder.resolve("homes/pdc");
    users =
        Files.writeString(
            folder.resolve("users.properties"),
            """
            ftpserver.user.pdc.userpassword=MD5
            ftpserver.user.pdc.homedirectory=HOME
            ftpserver.user.pdc.writepermission=true
            FtpServer.user.a.reader.userpassword=MD5
            FtpServer.user.a.reader.homedirectory=HOME
            ftpserver.user.gone.userpassword=MD5
            ftpserver.user.gone.homedirectory=HOME
            ftpserver.user.gone.enableflag=false
            ftpserver.user.anonymous.userpassword=MD5
            ftpserver.user.anonymous.homedirectory=HOME
            """
                .replace("MD5", DigestUtils.md5Hex("secret").toUpperCase(Locale.ROOT))
                .replace("HOME", home.toString()));
  }

  private void start(String settings) throws IOException {
    Configuration conf = new Configuration();
    PlainLocalFileSystem.install(conf);
    Path server = Files.writeString(folder.resolve("server.properties"), "port = 0\n" + settings);
    gateway =
        new Gateway(
            ServerSettings.read(Optional.of(server), Map.of()),
            new FileUsers(users, warning -> {}),
            FileSystem.getLocal(conf));
  }

  @AfterEach
  void stop() throws IOException {
    for (FTPClient client : clients) {
      client.disconnect();
    }
    gateway.close();
  }

  private FTPClient connect(FTPClient client, int door) throws IOException {
    if (gateway == null) {
      start("");
    }
    URI url = URI.create(gateway.urls().get(door));
    assertThat(url.getHost()).isEqualTo("127.0.0.1");
    client.setDefaultTimeout(20_000);
    client.connect(url.getHost(), url.getPort());
    client.enterLocalPassiveMode();
    clients.add(client);
    return client;
  }

  private FTPClient login(String user) throws IOException {
    FTPClient client = connect(new FTPClient(), 0);
    assertThat(client.login(user, "secret")).isTrue();
    assertThat(client.setFileType(FTPClient.BINARY_FILE_TYPE)).isTrue();
    return client;
  }

  private static boolean store(FTPClient client, String name) throws IOException {
    return client.storeFile(name, new ByteArrayInputStream(CONTENT));
  }

  private static Socket passive(FTPClient client) throws IOException {
    assertThat(client.epsv()).isEqualTo(229);
    return new Socket(
        client.getRemoteAddress(), Integer.parseInt(client.getReplyString().split("\\|")[3]));
  }

  @Test
  void onlyEnabledUsersWithTheirPasswordGetIn() throws IOException {
    assertThat(connect(new FTPClient(), 0).login("pdc", "wrong")).isFalse();
    assertThat(connect(new FTPClient(), 0).login("gone", "secret")).isFalse();
    assertThat(connect(new FTPClient(), 0).login("anonymous", "secret")).isFalse();
    assertThat(connect(new FTPClient(), 0).sendCommand("HDFSCHKSM /a")).isEqualTo(530);
    AccountsFile.write(users, "new", home.toString(), false, false, () -> "secret");
    assertThat(login("new").printWorkingDirectory()).isEqualTo("/");
  }

  @Test
  void noPathLeavesTheHome() throws IOException {
    FTPClient client = login("pdc");
    Files.writeString(home.resolveSibling("other"), "private");
    for (String name :
        List.of(
            "../other",
            "/../other",
            "..\\other",
            "a/../../other",
            "%2e%2e/other",
            "//../other",
            "file:" + home.resolveSibling("other"))) {
      assertThat(client.sendCommand("SIZE", name)).as(name).isEqualTo(550);
      assertThat(client.deleteFile(name)).as(name).isFalse();
    }
    assertThat(
            client.changeWorkingDirectory("../..")
                && store(client, "../../up")
                && client.rename("up", "../moved"))
        .isTrue();
    assertThat(client.removeDirectory("..") || client.rename("/", "/inside")).isFalse();
    assertThat(client.listNames("..")).containsExactly("moved");
    assertThat(home.getParent().toFile().list()).containsExactlyInAnyOrder("pdc", "other");
  }

  @Test
  void aReaderChangesNothing() throws IOException {
    assertThat(store(login("pdc"), "a.d")).isTrue();
    FTPClient reader = login("a.reader");
    assertThat(
            List.of(
                store(reader, "b.d"),
                store(reader, "a.d"),
                reader.deleteFile("a.d"),
                reader.rename("a.d", "c.d"),
                reader.makeDirectory("x"),
                reader.setModificationTime("a.d", "20200101000000")))
        .containsOnly(false);
    assertThat(reader.listNames()).containsExactly("a.d");
  }

  @Test
  void aFolderWithFilesIsNeitherDeletedNorReplaced() throws IOException {
    FTPClient client = login("pdc");
    assertThat(client.makeDirectory("x") && store(client, "x/a.d") && store(client, "b.d"))
        .isTrue();
    assertThat(
            List.of(
                client.removeDirectory("x"),
                client.rename("b.d", "x"),
                store(client, "x"),
                store(client, "absent/a.d")))
        .containsOnly(false);
    assertThat(home.resolve("x/a.d")).hasBinaryContent(CONTENT);
  }

  @Test
  void anUploadAppearsWholeAndUnchangedEvenInAsciiMode() throws IOException {
    FTPClient client = login("pdc");
    assertThat(client.setFileType(FTPClient.ASCII_FILE_TYPE)).isTrue();
    try (Socket data = passive(client)) {
      assertThat(client.stor("a 1!2.d")).isEqualTo(150);
      data.getOutputStream().write(CONTENT);
      assertThat(login("a.reader").listNames("-a")).isEmpty();
      assertThat(home.resolve("a 1!2.d")).doesNotExist();
    }
    assertThat(client.getReply()).isEqualTo(226);
    assertThat(home.resolve("a 1!2.d")).hasBinaryContent(CONTENT);
    assertThat(home.toFile().list()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"abort", "abort after the data", "reset", "hang up", "hang up after the data"})
  void anAbortedUploadLeavesTheOlderFile(String how) throws Exception {
    FTPClient client = login("pdc");
    assertThat(store(client, "a.d")).isTrue();
    try (Socket data = passive(client)) {
      assertThat(client.stor("a.d")).isEqualTo(150);
      data.getOutputStream().write(new byte[5000]);
      data.setSoLinger(how.equals("reset"), 0);
      if (how.equals("reset") || how.endsWith("after the data")) {
        data.close();
      }
      if (how.startsWith("hang up")) {
        client.disconnect();
      } else {
        assertThat(how.equals("reset") ? client.getReply() : client.abor()).isEqualTo(426);
      }
      for (int tries = 0; tries < 1000 && home.toFile().list().length > 1; tries++) {
        Thread.sleep(10);
      }
    }
    assertThat(home.toFile().list()).containsExactly("a.d");
    assertThat(home.resolve("a.d")).hasBinaryContent(CONTENT);
  }

  @Test
  void downloadsResumeAndUploadsAreRefusedTo() throws IOException {
    FTPClient client = login("pdc");
    assertThat(store(client, "a.d")).isTrue();
    assertThat(client.appendFile("a.d", new ByteArrayInputStream(CONTENT))).isFalse();
    // Here the offset comes before PASV.
    assertThat(client.rest("5")).isEqualTo(350);
    assertThat(store(client, "a.d")).isFalse();
    assertThat(client.getReplyCode()).isEqualTo(554);
    ByteArrayOutputStream rest = new ByteArrayOutputStream();
    client.setRestartOffset(5);
    assertThat(client.retrieveFile("a.d", rest)).isTrue();
    assertThat(rest.toString(UTF_8)).isEqualTo("two\nthree\r");
  }

  @Test
  void answersTheChecksumOfOpenPdc() throws IOException {
    FTPClient client = login("pdc");
    Files.write(home.resolve("a b!.d"), new byte[1000]);
    assertThat(client.sendCommand("HDFSCHKSM /a b!.d")).isEqualTo(200);
    assertThat(client.getReplyString()).isEqualTo("200 :503452b37112ae7f4359ca3195cee561\r\n");
    try (RandomAccessFile threeBlocks =
        new RandomAccessFile(home.resolve("large.d").toFile(), "rw")) {
      threeBlocks.setLength((128 << 20) + 1);
    }
    assertThat(client.sendCommand("HDFSCHKSM large.d")).isEqualTo(200);
    assertThat(client.getReplyString()).contains("1da9a1bc85d7c887b43405f74d9506eb");
    assertThat(client.sendCommand("HDFSCHKSM /absent")).isEqualTo(450);
  }

  @Test
  void servesBothKindsOfFtpsAndCanRequireThem() throws Exception {
    String keytool = Path.of(System.getProperty("java.home"), "bin/keytool").toString();
    Process keys =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-keystore",
                "ftp.p12",
                "-storepass",
                "secret",
                "-dname",
                "CN=localhost")
            .directory(folder.toFile())
            .start();
    assertThat(keys.waitFor()).isZero();
    start("ssl-port=0\nkeystore=ftp.p12\nkeystore-password=secret\nrequire-tls=true\n");
    assertThat(connect(new FTPClient(), 0).user("pdc")).isEqualTo(534);
    for (int door : List.of(0, 1)) {
      FTPSClient client = new FTPSClient(door == 1);
      client.setTrustManager(TrustManagerUtils.getValidateServerCertificateTrustManager());
      assertThat(
              connect(client, door).login("pdc", "secret")
                  && client.setFileType(FTPClient.BINARY_FILE_TYPE))
          .isTrue();
      client.execPROT("C");
      assertThat(store(client, "clear")).isFalse();
      client.execPROT("P");
      assertThat(store(client, "door" + door)).as(client.getReplyString()).isTrue();
      assertThat(home.resolve("door" + door)).hasBinaryContent(CONTENT);
    }
  }

  @Test
  void aFileThatShortUploadsReplacedCanBeHadBack() throws IOException {
    FTPClient client = login("pdc");
    assertThat(client.makeDirectory("x") && store(client, "x/a.d")).isTrue();
    for (int tries = 0; tries < 6; tries++) {
      assertThat(client.storeFile("x/a.d", new ByteArrayInputStream(CONTENT, 0, 5))).isTrue();
    }
    assertThat(client.getReplyString()).contains(".replaced");
    assertThat(client.listNames("x")).hasSize(1);

    String[] kept = home.resolve("x/.replaced/a.d").toFile().list();
    assertThat(kept).hasSize(4);
    assertThat(client.rename("x/.replaced/a.d/" + Collections.min(List.of(kept)), "x/a.d"))
        .isTrue();
    assertThat(home.resolve("x/a.d")).hasBinaryContent(CONTENT);

    assertThat(client.removeDirectory("x")).isFalse();
    assertThat(client.deleteFile("x/a.d") && client.removeDirectory("x")).isTrue();
  }

  @Test
  void aNameWithAColonIsRefusedWithTheCause() throws IOException {
    FTPClient client = login("pdc");
    assertThat(store(client, "14:30.d")).isFalse();
    assertThat(client.getReplyString()).startsWith("553").contains("colon");
    assertThat(client.makeDirectory("14:30")).isFalse();
    assertThat(client.getReplyString()).contains("colon");
    assertThat(store(client, "a.d")).isTrue();
    assertThat(client.rename("a.d", "14:30.d")).isFalse();
    assertThat(client.getReplyString()).contains("colon");
  }
}
