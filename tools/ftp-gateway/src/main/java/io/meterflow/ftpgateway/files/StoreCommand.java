package io.meterflow.ftpgateway.files;

import io.meterflow.runtime.DraftFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.ftpserver.command.Command;
import org.apache.ftpserver.ftplet.DataConnection;
import org.apache.ftpserver.ftplet.DefaultFtpReply;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.ftplet.FtpReply;
import org.apache.ftpserver.ftplet.FtpRequest;
import org.apache.ftpserver.impl.FtpIoSession;
import org.apache.ftpserver.impl.FtpServerContext;
import org.apache.ftpserver.impl.IODataConnectionFactory;
import org.apache.hadoop.fs.ClusterStorageCapacityExceededException;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * STOR. A file is written under a hidden name, and takes its own in one step once it is complete.
 */
final class StoreCommand implements Command {

  private static final Logger LOG = LoggerFactory.getLogger(StoreCommand.class);

  /** Each folder is cleared of a killed gateway's drafts only once, since it may be a large one. */
  private final Set<Path> cleared = ConcurrentHashMap.newKeySet();

  @Override
  public void execute(FtpIoSession session, FtpServerContext context, FtpRequest request) {
    FtpReply reply;
    try {
      reply = store(session, request);
    } finally {
      session.resetState();
      session.getDataConnection().closeDataConnection();
    }
    session.write(reply);
  }

  private FtpReply store(FtpIoSession session, FtpRequest request) {
    if (!request.hasArgument()) {
      return new DefaultFtpReply(501, "Give the name of a file.");
    }
    if (session.getFileOffset() != 0) {
      return new DefaultFtpReply(554, Transfers.NO_RESUME);
    }
    try {
      HomeView view = (HomeView) session.getFileSystemView();
      HdfsFile file = view.find(request.getArgument());
      if (!file.isWritable()) {
        return new DefaultFtpReply(550, "Permission denied.");
      }
      if (file.isDirectory() || !view.find(file.shown() + "/..").isDirectory()) {
        return new DefaultFtpReply(553, "That is a folder, or lies in none.");
      }
      return receive(session, view.fileSystem(), file.path());
    } catch (FtpException refused) {
      LOG.warn("Cannot use {}", request.getArgument(), refused);
      return new DefaultFtpReply(
          553, "HDFS cannot reach that name. The gateway's log has the cause.");
    } catch (IOException | FSError failed) {
      LOG.warn("Cannot store {}", request.getArgument(), failed);
      return failure(failed);
    }
  }

  private static FtpReply failure(Throwable failed) {
    if (failed instanceof SocketException || failed instanceof SocketTimeoutException) {
      return aborted();
    }
    if (failed instanceof ClusterStorageCapacityExceededException) {
      return new DefaultFtpReply(
          552, "The file was not stored, since the folder's quota is used up.");
    }
    return failed instanceof AccessControlException
        ? new DefaultFtpReply(550, "HDFS does not let the gateway write there.")
        : new DefaultFtpReply(451, "The file was not stored. The gateway's log has the cause.");
  }

  private FtpReply receive(FtpIoSession session, FileSystem fs, Path target) throws IOException {
    if (cleared.add(target.getParent())) {
      DraftFile.clearAbandoned(fs, target.getParent());
    }
    try (DraftFile draft = new DraftFile(fs, target);
        AbortWatch watch = AbortWatch.on(session)) {
      long dataEnd;
      try (OutputStream out = new BufferedOutputStream(draft.create(), 1 << 16)) {
        session.write(new DefaultFtpReply(150, "Ready for the file.")).awaitUninterruptibly(10_000);
        Optional<DataConnection> data = connect(session);
        if (data.isEmpty()) {
          return watch.clientWaits(System.nanoTime())
              ? new DefaultFtpReply(
                  425, "Cannot open the data connection. Send PASV or PORT first.")
              : aborted();
        }
        data.get().transferFromClient(session.getFtpletSession(), out);
        dataEnd = System.nanoTime();
      }
      if (!watch.clientWaits(dataEnd)) {
        return aborted();
      }
      boolean replacing = fs.exists(target);
      if (replacing) {
        EarlierVersions.keep(fs, target);
      }
      draft.publish();
      LOG.info("{} stored {}", session.getUser().getName(), target);
      return new DefaultFtpReply(
          226,
          "Transfer complete."
              + (replacing ? " The earlier file is kept in " + EarlierVersions.FOLDER + "." : ""));
    }
  }

  private static Optional<DataConnection> connect(FtpIoSession session) {
    try {
      // Without an address, the server would connect to this machine.
      return session.getDataConnection() instanceof IODataConnectionFactory data
              && data.getInetAddress() != null
          ? Optional.of(data.openConnection())
          : Optional.empty();
    } catch (Exception failed) {
      LOG.warn("Cannot open the data connection", failed);
      return Optional.empty();
    }
  }

  private static FtpReply aborted() {
    return new DefaultFtpReply(426, "The transfer was aborted, and nothing was stored.");
  }
}
