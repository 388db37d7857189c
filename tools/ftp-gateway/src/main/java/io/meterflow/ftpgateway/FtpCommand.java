package io.meterflow.ftpgateway;

import io.meterflow.ftpgateway.config.AccountsFile;
import io.meterflow.ftpgateway.config.FileUsers;
import io.meterflow.ftpgateway.config.ServerSettings;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.cluster.Cluster;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The ftp command. */
@Command(
    name = "ftp",
    sortOptions = false,
    header = "Serve HDFS over FTP.",
    customSynopsis = {
      "meterflow ftp --users FILE [--server FILE] [OPTION...]",
      "       meterflow ftp add-user NAME --users FILE --home DIR [--write]"
    },
    subcommands = AddUserCommand.class,
    description = {
      "",
      "Runs until it is stopped. Each user sees only a home folder, and an upload appears only when"
          + " it is complete. It reads hdfs-over-ftp's server and users files. Unless the server"
          + " file has an hdfs-uri, it serves the configured cluster, or else the sandbox.",
      ""
    },
    commandListHeading = "%nCommands:%n",
    footer = {
      "",
      "Example:",
      "  meterflow ftp add-user pdc --users users.properties --home /data/pmu --write",
      "  meterflow ftp --users users.properties",
      "  curl --user pdc --upload-file ppa_archive.d ftp://127.0.0.1:2222/"
    })
public final class FtpCommand extends JobCommand {
  @Option(names = "--users", paramLabel = "FILE", order = 1, description = "The users file.")
  private @Nullable Path users;

  @Option(
      names = "--server",
      paramLabel = "FILE",
      order = 2,
      description =
          "The server file, with ports, hdfs-uri and a keystore. The options below override it.")
  private @Nullable Path server;

  @Option(
      names = "--address",
      paramLabel = "HOST",
      order = 3,
      description = "The address to listen on; 0.0.0.0 is all. Default: loopback.")
  private @Nullable String address;

  @Option(
      names = "--port",
      paramLabel = "N",
      order = 4,
      description = "0 is any free port. Default: 2222.")
  private @Nullable String port;

  @Option(
      names = "--data-ports",
      paramLabel = "PORTS",
      order = 5,
      description = "Passive ports, as 2223-2230. Default: any free one.")
  private @Nullable String dataPorts;

  @Override
  protected void execute(Settings settings, Console console)
      throws IOException, InterruptedException {
    if (users == null) {
      throw new BadInputException(
          "Give the users file with --users FILE. 'meterflow ftp add-user' makes one.");
    }
    ServerSettings listening = ServerSettings.read(Optional.ofNullable(server), options());
    AccountsFile known = AccountsFile.read(users);
    known.warnings().forEach(console::warn);
    if (known.users().isEmpty()) {
      throw new BadInputException(
          users + " has no user who can log in. Add one with 'meterflow ftp add-user'.");
    }
    if (!listening.address().isLoopbackAddress()
        && listening.plain().isPresent()
        && !listening.requireTls()) {
      console.warn(
          "Plain FTP sends passwords and files unencrypted. A keystore and require-tls=true prevent"
              + " that.");
    }
    FileSystem fs = connect(listening, settings);
    try (Gateway gateway = new Gateway(listening, new FileUsers(users, console::warn), fs)) {
      console.print(
          "Serving "
              + fs.getUri()
              + " to "
              + Words.counted(known.users().size(), "user")
              + " at "
              + String.join(" and ", gateway.urls()));
      new CountDownLatch(1).await();
    }
  }

  private Map<String, String> options() {
    Map<String, String> options = new HashMap<>();
    Optional.ofNullable(address).ifPresent(value -> options.put("address", value));
    Optional.ofNullable(port).ifPresent(value -> options.put("port", value));
    Optional.ofNullable(dataPorts).ifPresent(value -> options.put("data-ports", value));
    return options;
  }

  private FileSystem connect(ServerSettings listening, Settings settings)
      throws IOException, InterruptedException {
    Configuration conf;
    if (listening.fileSystem().isPresent()) {
      conf = fileJobConf(settings, false);
    } else {
      conf = Cluster.find(new Configuration(), settings).conf();
      Cluster.requireSharedFiles(conf, "The gateway");
    }
    URI uri = listening.fileSystem().orElse(FileSystem.getDefaultUri(conf));
    try {
      // Under Kerberos, the ticket says who the gateway is.
      FileSystem fs =
          listening.account().isPresent() && !UserGroupInformation.isSecurityEnabled()
              ? FileSystem.get(uri, conf, listening.account().get())
              : FileSystem.get(uri, conf);
      fs.getFileStatus(new org.apache.hadoop.fs.Path("/"));
      return fs;
    } catch (UnsupportedFileSystemException | IllegalArgumentException wrong) {
      throw new BadInputException(
          "Cannot use " + uri + ": " + wrong.getMessage() + ". Check hdfs-uri.", wrong);
    }
  }
}
