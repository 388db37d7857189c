package io.meterflow.sandbox;

import io.meterflow.runtime.cluster.Cluster;
import io.meterflow.runtime.cluster.SandboxFolder;
import io.meterflow.runtime.command.Commands;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.HelpOption;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The sandbox command. */
@Command(
    name = "sandbox",
    header = "Run HDFS, YARN, ZooKeeper, HBase and Oozie on this machine.",
    customSynopsis = "meterflow sandbox up [--secure]|status|down|reset",
    description = {
      "",
      "The sandbox listens on loopback only, and keeps its data in METERFLOW_SANDBOX (default:"
          + " ~/.meterflow/sandbox). Commands use it when no cluster is configured.",
      ""
    },
    footer = {
      "",
      "Example:",
      "  meterflow sandbox up",
      "  meterflow fs -ls /",
      "  meterflow sandbox down"
    })
public final class SandboxCommand implements Callable<Integer> {
  enum Action {
    UP,
    STATUS,
    DOWN,
    RESET
  }

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "ACTION",
      description = {
        "up: start it, and return when it is ready.",
        "status: show its addresses. Exits with 1 if it is not ready.",
        "down: stop it, and keep its data.",
        "reset: stop it, and delete its data."
      })
  private Action action;

  @Option(
      names = "--secure",
      description =
          "With up: make a new sandbox that has Kerberos and checks rights. It stays so until a"
              + " reset.")
  private boolean secure;

  @Mixin HelpOption help;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Console console = Console.of(spec.commandLine());
    SandboxFolder folder = SandboxFolder.chosen();
    Sandbox sandbox = new Sandbox(folder);
    String name = "The sandbox in " + folder.root();
    console.print(
        switch (action) {
          case UP -> {
            sandbox.up(
                secure, () -> console.print("Starting HDFS, YARN, ZooKeeper, HBase and Oozie."));

            yield name + status(folder);
          }
          case STATUS -> name + status(folder);
          case DOWN ->
              name + (sandbox.down() ? " has stopped. Its data is kept." : " was not running.");
          case RESET -> name + (sandbox.reset() ? " is stopped and empty." : " does not exist.");
        });
    return action == Action.STATUS && !folder.isReady() ? Commands.FAILED : 0;
  }

  private static String status(SandboxFolder folder) {
    if (!folder.isReady()) {
      return folder.server().isPresent()
          ? " is starting or stopping."
          : " is not running. Start it with 'meterflow sandbox up'.";
    }
    Configuration site = new Configuration(false);
    for (String part : new String[] {"core", "yarn", "mapred", "hbase"}) {
      site.addResource(
          new org.apache.hadoop.fs.Path(folder.conf().resolve(part + "-site.xml").toUri()));
    }
    return String.join(
        "\n",
        " is running.",
        "  HDFS           " + site.get("fs.defaultFS"),
        "  YARN           http://" + site.get("yarn.resourcemanager.webapp.address"),
        "  Job history    http://" + site.get("mapreduce.jobhistory.webapp.address"),
        "  ZooKeeper      "
            + site.get("hbase.zookeeper.quorum")
            + ":"
            + site.get("hbase.zookeeper.property.clientPort"),
        "  Oozie          " + site.get(Cluster.SANDBOX_OOZIE),
        "  Configuration  "
            + folder.conf()
            + (folder.isSecure() ? "\n  Kerberos       " + folder.kerberos() : ""),
        "  Logs           " + new Installation(folder).logs());
  }
}
