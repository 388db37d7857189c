package io.meterflow.cli.loader;

import io.meterflow.loader.LoadReport;
import io.meterflow.loader.Loader;
import io.meterflow.loader.LoaderConfig;
import io.meterflow.loader.LoaderException;
import io.meterflow.loader.Node;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Counts lines with the loader, as a program of a user's would use it. */
@Command(
    name = "count",
    sortOptions = false,
    header = "Count lines with the parallel loader.",
    customSynopsis =
        "meterflow loader count PATH [--nodes HOST,... --node N] [OPTION...] [key=value...]",
    description = {
      "",
      "Start it once for each of the nodes, in any order. Each prints what every node read, and the"
          + " share of the blocks that were read on a host that holds them.",
      ""
    },
    footer = {
      "",
      "Examples:",
      "  meterflow loader count examples --threads 4",
      "  meterflow loader count examples --nodes localhost,localhost --node 1 &",
      "  meterflow loader count examples --nodes localhost,localhost --node 0"
    })
final class CountLinesCommand extends JobCommand {
  @Parameters(
      paramLabel = "PATH",
      description = "A file, folder or glob on any Hadoop file system.")
  private String path = "";

  @Option(
      names = "--nodes",
      split = ",",
      paramLabel = "HOST",
      order = 1,
      description = "The host of each process, the master's first. Default: only this one.")
  private List<String> hosts = List.of("localhost");

  @Option(
      names = "--node",
      paramLabel = "N",
      order = 2,
      description = "Which of them this process is, counted from 0.")
  private @Nullable Integer id;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      order = 3,
      description = "The master's port. Default: ${DEFAULT-VALUE}.")
  private int port = LoaderConfig.DEFAULT_PORT;

  @Option(
      names = "--threads",
      paramLabel = "T",
      order = 4,
      description = "The threads of this process. Default: one for each core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--wait",
      paramLabel = "SECONDS",
      order = 5,
      description =
          "How long to wait for a node that is missing or silent. Default: 60 at the start, then"
              + " 30.")
  private @Nullable Integer waitSeconds;

  @Override
  protected void execute(Settings settings, Console console)
      throws IOException, InterruptedException {
    Configuration conf = fileJobConf(settings, false);
    AtomicLong bytes = new AtomicLong();
    try (Loader<LongWritable, Text> loader = newLoader(settings, conf)) {
      loader.start();
      LoadReport report =
          loader.run(
              (records, localThread) -> {
                long ofThread = 0;
                while (records.hasNext()) {
                  ofThread += records.next().getLength();
                }
                bytes.addAndGet(ofThread);
              });
      console.print(describe(report, bytes.get()));
    } catch (LoaderException failed) {
      if (failed.isBadInput()) {
        throw new BadInputException(String.valueOf(failed.getMessage()), failed);
      }
      throw failed;
    }
  }

  private Loader<LongWritable, Text> newLoader(Settings settings, Configuration conf)
      throws IOException {
    if (id == null && hosts.size() > 1) {
      throw new BadInputException("Say which of the nodes this process is, with --node N.");
    }
    List<Node> nodes =
        IntStream.range(0, hosts.size())
            .mapToObj(at -> new Node(at, hosts.get(at).strip()))
            .toList();
    String input = UserPaths.resolve(new Places(conf, settings).input(path), conf).toString();
    try {
      LoaderConfig config = new LoaderConfig(input).masterPort(port).threads(threads).hadoop(conf);
      if (waitSeconds != null) {
        Duration wait = Duration.ofSeconds(waitSeconds);
        config.joinTimeout(wait).silenceTimeout(wait);
      }
      return Loader.ofLines(id == null ? 0 : id, nodes, config);
    } catch (IllegalArgumentException invalid) {
      throw new BadInputException(String.valueOf(invalid.getMessage()), invalid);
    }
  }

  private static String describe(LoadReport report, long ownBytes) {
    StringBuilder text = new StringBuilder();
    for (LoadReport.Share share : report.shares()) {
      text.append(share.node() + " with " + Words.counted(share.threads(), "thread") + ": ")
          .append(counts(share.records(), share.blocks(), share.localBlocks()) + "\n");
    }
    return text
        + "The lines of this node have "
        + Words.counted(ownBytes, "byte")
        + ", less their ends.\nIn all: "
        + counts(report.records(), report.blocks(), report.localBlocks())
        + " ("
        + 100 * report.localBlocks() / report.blocks()
        + "%).";
  }

  private static String counts(long lines, long blocks, long local) {
    return "%s in %s, %s local"
        .formatted(
            Words.counted(lines, "line"), Words.counted(blocks, "block"), Words.number(local));
  }
}
