package io.meterflow.ftpgateway.files;

import io.meterflow.runtime.DraftFile;
import io.meterflow.runtime.UserPaths;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.ftpserver.ftplet.FileSystemView;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.ftplet.FtpFile;
import org.apache.ftpserver.ftplet.User;
import org.apache.ftpserver.usermanager.impl.WriteRequest;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A session's view of the file system, whose root is the user's home. */
public final class HomeView implements FileSystemView {
  private static final Pattern SEPARATOR = Pattern.compile("[/\\\\]");
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private final FileSystem fs;
  private final Path home;
  private final boolean mayWrite;
  private String working = "/";

  /** Makes the home of a user who may write, if it is missing. */
  public HomeView(FileSystem fs, User user) throws FtpException {
    this.fs = fs;
    home = fs.makeQualified(new Path(null, null, user.getHomeDirectory()));
    mayWrite = user.authorize(new WriteRequest()) != null;
    try {
      if (mayWrite && !fs.exists(home)) {
        fs.mkdirs(home);
      }
    } catch (IOException failed) {
      throw new FtpException("Cannot make the home folder " + home, failed);
    }
  }

  FileSystem fileSystem() {
    return fs;
  }

  boolean mayWrite() {
    return mayWrite;
  }

  @Override
  public FtpFile getFile(String typed) throws FtpException {
    return find(typed);
  }

  /** Why no file can have that path, if none can. */
  static Optional<String> objectionTo(String typed) {
    if (typed.contains(":")) {
      return Optional.of("HDFS allows no colon in a name. Write a time as 14-30 or 1430.");
    }
    if (CONTROL.matcher(typed).find()) {
      return Optional.of("A name may have no control character.");
    }
    return SEPARATOR.splitAsStream(typed).anyMatch(DraftFile::isDraft)
        ? Optional.of("That name is kept for uploads that are under way.")
        : Optional.empty();
  }

  /** Resolves .. here, where it stops at the home, so that HDFS never sees one. */
  HdfsFile find(String typed) throws FtpException {
    Optional<String> objection = objectionTo(typed);
    if (objection.isPresent()) {
      throw new FtpException(objection.get());
    }
    Deque<String> names = new ArrayDeque<>();
    for (String name :
        SEPARATOR.split(SEPARATOR.matcher(typed).lookingAt() ? typed : working + "/" + typed)) {

      if (name.equals("..")) {
        names.pollLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    Path path = home;
    for (String name : names) {
      path = UserPaths.child(path, name);
    }
    String shown = "/" + String.join("/", names);
    try {
      return new HdfsFile(this, shown, path, fs.getFileStatus(path));
    } catch (FileNotFoundException absent) {
      return new HdfsFile(this, shown, path, null);
    } catch (IOException failed) {
      throw new FtpException("Cannot reach " + path, failed);
    }
  }

  @Override
  public FtpFile getHomeDirectory() throws FtpException {
    return getFile("/");
  }

  @Override
  public FtpFile getWorkingDirectory() throws FtpException {
    return getFile(working);
  }

  @Override
  public boolean changeWorkingDirectory(String typed) throws FtpException {
    FtpFile folder = getFile(typed);
    if (folder.isDirectory()) {
      working = folder.getAbsolutePath();
    }
    return folder.isDirectory();
  }

  @Override
  public boolean isRandomAccessible() {
    return true;
  }

  @Override
  public void dispose() {}
}
