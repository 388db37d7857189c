package io.meterflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.codec.digest.DigestUtils.md5Hex;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Archives from curl through the gateway to HDFS, and from there into the jobs. */
class PhasorIT {
  private static final org.apache.hadoop.fs.Path HOME =
      new org.apache.hadoop.fs.Path("/phasor-it/pdc");

  @TempDir static Path folder;
  private static Shell shell;
  private static FileSystem hdfs;
  private static Process gateway;
  private static String url;
  private static Path archive;

  @BeforeAll
  static void upload() throws Exception {
    shell = Shell.in(folder, TestSandbox.folder().root());
    hdfs = FileSystem.get(TestSandbox.conf());
    Files.writeString(
        folder.resolve("users"),
        "ftpserver.user.pdc.userpassword=%s\nftpserver.user.pdc.homedirectory=%s\nftpserver.user.pdc.writepermission=true\n"
            .formatted(md5Hex("secret"), HOME));
    ProcessBuilder command =
        new ProcessBuilder(
                TestSandbox.CHECKOUT.resolve("bin/meterflow").toString(),
                "ftp",
                "--users",
                "users",
                "--port",
                "0")
            .directory(folder.toFile())
            .redirectError(folder.resolve("gateway.err").toFile());
    command.environment().putAll(shell.environment());
    gateway = command.start();
    Shell.inThisProcess("phasor", "generate", "--duration", "10m", "--out", folder.resolve("made"))
        .succeeded();
    String serving = gateway.inputReader(UTF_8).readLine();
    assertThat(serving)
        .as(Files.readString(folder.resolve("gateway.err")))
        .contains(" at ftp://127.0.0.1:");
    url = serving.substring(serving.indexOf("ftp://"));
    try (Stream<Path> files = Files.list(folder.resolve("made"))) {
      archive = files.filter(file -> file.toString().endsWith(".d")).findAny().orElseThrow();
    }
    for (Path file : List.of(archive, folder.resolve("made/ppa_dbase.dat2"))) {
      curl("--ftp-create-dirs", "-T", file.toString(), url + "/day/").succeeded();
    }
  }

  @AfterAll
  static void stop() throws InterruptedException {
    gateway.destroy();
    gateway.waitFor();
  }

  private static List<String> curlCommand(String... arguments) {
    return Stream.concat(
            Stream.of("curl", "-qsS", "--noproxy", "*", "--path-as-is", "--user", "pdc:secret"),
            Stream.of(arguments))
        .toList();
  }

  private static Shell.Exit curl(String... arguments) throws IOException, InterruptedException {
    return shell.run(curlCommand(arguments));
  }

  private static List<String> names(String path) throws IOException {
    return Stream.of(hdfs.listStatus(new org.apache.hadoop.fs.Path(HOME, path)))
        .map(file -> file.getPath().getName())
        .toList();
  }

  private static String onHdfs(String path) throws IOException {
    try (InputStream in = hdfs.open(new org.apache.hadoop.fs.Path(path))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @Test
  void theUploadGivesTheSameStatisticsOnYarn() throws Exception {
    Shell.inThisProcess(
            "phasor",
            "stats",
            folder.resolve("made"),
            "--block",
            "1m",
            "--out",
            folder.resolve("expected"))
        .succeeded();
    // A second copy makes the reducer read archives too.
    curl("-T", archive.toString(), url + "/day/ppa_archive.d").succeeded();
    assertThat(
            shell
                .meterflow(
                    "phasor stats /phasor-it/pdc/day --yarn --block 1m --out /phasor-it/stats")
                .succeeded())
        .startsWith("Read 215,280 samples of 12 points. Wrote 120 rows");
    assertThat(onHdfs("/phasor-it/stats/events.csv"))
        .isEqualTo(Files.readString(folder.resolve("expected/events.csv")));
    assertThat(onHdfs("/phasor-it/stats/blocks.csv"))
        .isEqualTo(Files.readString(folder.resolve("expected/blocks.csv")));
  }

  @Test
  void theJobJarTakesTheOldSampleJobsArguments() throws Exception {
    JobJar.run(
            shell,
            "phasor",
            "io.meterflow.phasor.CountCommand -D mapreduce.framework.name=local -r 1"
                + " /phasor-it/pdc/day/*_to_* /phasor-it/counts")
        .succeeded();
    assertThat(onHdfs("/phasor-it/counts/part-r-00000").lines())
        .hasSize(12)
        .allMatch(line -> line.endsWith("\t17940"));
  }

  @Test
  void dotsDoNotLeaveTheHome() throws Exception {
    curl("--ftp-method", "nocwd", "-T", "users", url + "/../../escaped").succeeded();
    assertThat(names(".")).contains("escaped");
    assertThat(hdfs.globStatus(new org.apache.hadoop.fs.Path("{/escaped,/phasor-it/escaped}")))
        .isEmpty();
  }

  @Test
  void aKilledUploadLeavesNoFile() throws Exception {
    hdfs.mkdirs(new org.apache.hadoop.fs.Path(HOME, "killed"));
    Process curl = new ProcessBuilder(curlCommand("-T", "-", url + "/killed/a.d")).start();
    // This is more than the pipe holds, so the transfer is under way when it returns.
    curl.getOutputStream().write(Files.readAllBytes(archive));
    assertThat(names("killed")).singleElement().asString().startsWith(".");
    curl.toHandle().destroyForcibly();
    for (int tries = 0; tries < 400 && !names("killed").isEmpty(); tries++) {
      Thread.sleep(25);
    }
    assertThat(names("killed")).isEmpty();
  }

  @Test
  void anUploadPastAQuotaIsRefusedAndLeavesNoFile() throws Exception {
    var limited = new org.apache.hadoop.fs.Path(HOME, "limited");
    hdfs.mkdirs(limited);
    TestAdministrator.hdfs().setQuota(limited, 100, 1);
    assertThat(curl("-v", "-T", "users", url + "/limited/").err()).contains("< 552 ");
    assertThat(names("limited")).isEmpty();
  }

  @Test
  void absurdCountsFailInASmallHeap() throws Exception {
    byte[] bytes = Files.readAllBytes(archive);
    ByteBuffer.wrap(bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(bytes.length - 4, Integer.MAX_VALUE);
    Files.write(folder.resolve("absurd.d"), bytes);
    assertThat(
            shell
                .with("METERFLOW_OPTS", "-Xmx48m")
                .meterflow("phasor stats absurd.d --out never")
                .refused())
        .startsWith("Error: absurd.d is cut short, damaged");
  }
}
