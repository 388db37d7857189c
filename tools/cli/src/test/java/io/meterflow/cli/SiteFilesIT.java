package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.GzipCodec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs on local files, on a machine whose HADOOP_CONF_DIR is that of a real cluster. */
class SiteFilesIT {
  private static final Path CHECKOUT = Path.of(System.getProperty("meterflow.checkout"));
  private static final String LZO = "com.hadoop.compression.lzo.LzoCodec";

  @TempDir Path folder;
  private Shell shell;

  /** A codec that only a site has. */
  public static final class OwnCodec extends GzipCodec {
    @Override
    public String getDefaultExtension() {
      return ".own";
    }
  }

  @BeforeEach
  void writeReadings() throws IOException {
    shell = Shell.in(folder, folder.resolve("no-sandbox"));
    Files.writeString(
        folder.resolve("r.csv"), "serial;timestamp;consumption\nA;2024-01-01T00:00Z;7\n");
  }

  private Shell onSite(String key, String value) throws IOException {
    Configuration site = new Configuration(false);
    site.set(key, value);
    Path conf = Files.createDirectory(folder.resolve("site"));
    try (OutputStream out = Files.newOutputStream(conf.resolve("core-site.xml"))) {
      site.writeXml(out);
    }
    return shell.with("HADOOP_CONF_DIR", conf);
  }

  @Test
  void aCodecThatIsListedAndAbsentStopsOnlyTheFilesThatNeedIt() throws Exception {
    Shell site = onSite("io.compression.codecs", GzipCodec.class.getName() + ", " + LZO);
    Files.writeString(folder.resolve("groups.csv"), "UTILITY;u;;A;UTC\n");
    Files.writeString(folder.resolve("plugs.csv"), "0,5,0,0,0,10\n");
    Files.copy(folder.resolve("r.csv"), folder.resolve("r.csv.lzo"));

    assertThat(
            site.meterflow("aggregate --readings r.csv --groups groups.csv --out out").succeeded())
        .contains("1 used");
    site.meterflow("inspect r.csv").succeeded();
    site.meterflow("plugs outliers plugs.csv --out plugs").succeeded();
    assertThat(site.meterflow("loader count r.csv").succeeded()).contains("2 lines");
    assertThat(site.meterflow("aggregate --readings r.csv.lzo --out out").refused())
        .contains(LZO, "METERFLOW_CLASSPATH");
    assertThat(site.meterflow("loader count r.csv.lzo").refused()).contains(LZO);
  }

  @Test
  void aSitesOwnClassesComeFromMeterflowClasspath() throws Exception {
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("r.csv.own")))) {
      Files.copy(folder.resolve("r.csv"), out);
    }
    assertThat(
            onSite("io.compression.codecs", OwnCodec.class.getName())
                .with("METERFLOW_CLASSPATH", CHECKOUT.resolve("tools/cli/target/test-classes"))
                .meterflow("aggregate --readings r.csv.own --out out")
                .succeeded())
        .contains("1 used");
  }

  @Test
  void underKerberosAJobInProcessNeedsNeitherLibhadoopNorAResourceManager() throws Exception {
    shell.meterflow("sample --meters 300 --days 40 --out fleet").succeeded();
    String aggregate =
        "aggregate --readings fleet/readings.csv --groups fleet/groups.csv --meter-days"
            + " mapreduce.job.reduces=3 --out";
    shell.meterflow(aggregate, "expected").succeeded();
    // A realm that lists no server, so that nothing is contacted.
    Path realm =
        Files.writeString(
            folder.resolve("krb5.conf"),
            "[libdefaults]\ndefault_realm=TEST.INVALID\ndns_lookup_kdc=false\n");

    // Many maps, each with several spills, and merges of several rounds.
    onSite("hadoop.security.authentication", "kerberos")
        .with("METERFLOW_OPTS", "-XX:TieredStopAtLevel=1 -Djava.security.krb5.conf=" + realm)
        .meterflow(
            aggregate,
            "secure",
            "mapreduce.input.fileinputformat.split.maxsize=2000000",
            "mapreduce.task.io.sort.mb=1",
            "mapreduce.map.sort.spill.percent=0.1",
            "mapreduce.task.io.sort.factor=2",
            "mapreduce.task.index.cache.limit.bytes=0",
            "mapreduce.map.output.compress=true")
        .succeeded();

    for (String file : List.of("aggregates.csv", "rankings.csv", "meter-days.csv")) {
      assertThat(folder.resolve("secure").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("expected").resolve(file));
    }
  }
}
