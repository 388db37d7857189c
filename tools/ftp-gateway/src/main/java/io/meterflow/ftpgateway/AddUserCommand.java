package io.meterflow.ftpgateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.meterflow.ftpgateway.config.AccountsFile;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.commons.io.input.BoundedInputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The add-user command. */
@Command(
    name = "add-user",
    sortOptions = false,
    header = "Add a user to the users file, with a salted hash of the password.",
    customSynopsis = "meterflow ftp add-user NAME --users FILE --home DIR [--write] [--replace]",
    description = {
      "",
      "Asks for the password, or reads it from standard input. A running gateway knows the user at"
          + " once.",
      ""
    },
    footer = {
      "",
      "Example:",
      "  meterflow ftp add-user pdc --users users.properties --home /data/pmu --write"
    })
final class AddUserCommand extends JobCommand {
  private static final int LONGEST_PASSWORD = 200;

  @Parameters(paramLabel = "NAME", description = "The name to log in with.")
  private String name;

  @Option(
      names = "--users",
      paramLabel = "FILE",
      required = true,
      order = 1,
      description = "The users file, new or not.")
  private Path users;

  @Option(
      names = "--home",
      paramLabel = "DIR",
      required = true,
      order = 2,
      description = "The folder on HDFS that the user sees as /.")
  private String home;

  @Option(names = "--write", order = 3, description = "Let the user upload, rename and delete.")
  private boolean write;

  @Option(
      names = "--replace",
      order = 4,
      description = "Change the password, home and write permission of a user who is there.")
  private boolean replace;

  @Override
  protected void execute(Settings settings, Console console) throws IOException {
    AccountsFile.write(users, name, home, write, replace, AddUserCommand::password);
    console.print(
        "Wrote "
            + name
            + " to "
            + users
            + ", who may "
            + (write ? "read and write " : "read ")
            + home
            + ".");
  }

  @SuppressWarnings(
      "SystemConsoleNull") // Where Java has a console for a pipe, that reads the lines too.
  private static String password() {
    java.io.Console terminal = System.console();
    String password = terminal == null ? firstLine() : ask(terminal, "Password: ");
    if (terminal != null && !password.equals(ask(terminal, "Again: "))) {
      throw new BadInputException("The two passwords differ. Try again.");
    }
    // FTP cannot carry spaces at a line's ends, or control characters.
    if (!password.matches("\\P{Cc}{1," + LONGEST_PASSWORD + "}")
        || !password.equals(password.strip())) {
      throw new BadInputException(
          "Give a password of 1 to "
              + LONGEST_PASSWORD
              + " characters, with no space at either end.");
    }
    return password;
  }

  private static String ask(java.io.Console terminal, String prompt) {
    char[] typed = terminal.readPassword("%s", prompt);
    return typed == null ? "" : new String(typed);
  }

  private static String firstLine() {
    try {
      InputStream in =
          BoundedInputStream.builder()
              .setInputStream(System.in)
              .setMaxCount(8L * LONGEST_PASSWORD)
              .get();
      return requireNonNullElse(
          new BufferedReader(new InputStreamReader(in, UTF_8)).readLine(), "");
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
