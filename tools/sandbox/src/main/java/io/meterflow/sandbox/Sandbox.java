package io.meterflow.sandbox;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.cluster.SandboxFolder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;

/** A sandbox's life. Processes that change the same sandbox take turns. */
public final class Sandbox {
  /** YARN puts its folders into shell commands, lists and URIs without quoting them. */
  private static final Pattern SAFE_PATH = Pattern.compile("[\\w/.@+-]+");

  /** All that a reset deletes. Anything else in the folder is the user's. */
  private static final List<String> OWN_FOLDERS =
      List.of("data", "tmp", "logs", "conf", "lib", "hbase-lib", "oozie-lib");

  private final SandboxFolder folder;
  private final ServerProcess server;

  /** Marks the folder as a sandbox's, and is its lock. */
  private final Path mark;

  public Sandbox(SandboxFolder folder) {
    this.folder = folder;
    server = new ServerProcess(folder);
    mark = folder.root().resolve(".meterflow-sandbox");
  }

  /** Returns when the sandbox is ready. The callback runs first if it has to be started. */
  public void up(Runnable starting) throws IOException, InterruptedException {
    up(false, starting);
  }

  /** The same, and a new sandbox may be made secure. One that is secure stays so. */
  public void up(boolean secure, Runnable starting) throws IOException, InterruptedException {
    if (!SAFE_PATH.matcher(folder.root().toString()).matches()) {
      throw refusal("YARN needs a path of only a-z, A-Z, 0-9 and / . _ - + @, with no spaces");
    }
    if (!exists()) {
      create();
    }
    try (FileChannel turn = takeTurn()) {
      Files.setPosixFilePermissions(folder.root(), PosixFilePermissions.fromString("rwx------"));
      if (secure && !folder.isSecure()) {
        if (Files.exists(folder.secureMark().getParent())) {
          throw refusal(
              "it has data from a start without --secure, which 'meterflow sandbox reset' would"
                  + " delete");
        }
        FileUtils.touch(folder.secureMark().toFile());
      }
      if (!folder.isReady()) {
        starting.run();
        server.start();
      }
    }
  }

  /** Returns whether it was running. */
  public boolean down() throws IOException, InterruptedException {
    if (!exists()) {
      return false;
    }
    try (FileChannel turn = takeTurn()) {
      return server.stop();
    }
  }

  /** Stops the sandbox and deletes its data. Returns whether there was one. */
  public boolean reset() throws IOException, InterruptedException {
    if (!exists()) {
      return false;
    }
    try (FileChannel turn = takeTurn()) {
      server.stop();
      for (String name : OWN_FOLDERS) {
        FileUtils.deleteDirectory(folder.root().resolve(name).toFile());
      }
      return true;
    }
  }

  /** Whether the folder is a sandbox. Throws if it is in use for something else. */
  private boolean exists() throws IOException {
    Path root = folder.root();
    if (!Files.exists(root)) {
      return false;
    }
    if (!Files.isDirectory(root) || !Files.isWritable(root) || !Files.isReadable(root)) {
      throw refusal("it is not a folder that you can write to");
    }
    // In this order, because another process may be making the mark, which is the first file.
    if (!PathUtils.isEmptyDirectory(root) && !Files.exists(mark)) {
      throw refusal("it holds other files, and is not a sandbox");
    }
    return Files.exists(mark);
  }

  private void create() throws IOException {
    try {
      Files.createDirectories(folder.root());
    } catch (FileSystemException denied) {
      throw refusal("cannot create " + denied.getFile());
    }
  }

  private FileChannel takeTurn() throws IOException {
    FileChannel channel = FileChannel.open(mark, CREATE, WRITE);
    channel.lock();
    return channel;
  }

  private BadInputException refusal(String cause) {
    return new BadInputException(
        "Cannot use "
            + folder.root()
            + " for the sandbox: "
            + cause
            + ". Set METERFLOW_SANDBOX to another folder, new or empty.");
  }
}
