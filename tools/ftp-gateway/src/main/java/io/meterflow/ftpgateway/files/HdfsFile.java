package io.meterflow.ftpgateway.files;

import io.meterflow.runtime.DraftFile;
import io.meterflow.runtime.Renames;
import io.meterflow.runtime.command.Words;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.ftpserver.ftplet.FtpFile;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file, a folder or a free name in a user's home.
 *
 * @param shown its path as the user sees it
 */
record HdfsFile(HomeView view, String shown, Path path, @Nullable FileStatus status)
    implements FtpFile {
  private static final Logger LOG = LoggerFactory.getLogger(HdfsFile.class);
  private static final int MOST_LISTED = 200_000;

  @FunctionalInterface
  private interface Change {
    boolean make(FileSystem fs) throws IOException;
  }

  private boolean change(Change change) {
    try {
      return isWritable() && change.make(view.fileSystem());
    } catch (IOException failed) {
      LOG.warn("Cannot change {}", path, failed);
      return false;
    }
  }

  @Override
  public String getAbsolutePath() {
    return shown;
  }

  @Override
  public String getName() {
    return shown.equals("/") ? shown : path.getName();
  }

  @Override
  public boolean isHidden() {
    return getName().startsWith(".");
  }

  @Override
  public boolean isDirectory() {
    return status != null && status.isDirectory();
  }

  @Override
  public boolean isFile() {
    return status != null && status.isFile();
  }

  @Override
  public boolean doesExist() {
    return status != null;
  }

  @Override
  public boolean isReadable() {
    return doesExist();
  }

  @Override
  public boolean isWritable() {
    return view.mayWrite() && !shown.equals("/");
  }

  @Override
  public boolean isRemovable() {
    return isWritable();
  }

  @Override
  public String getOwnerName() {
    return status == null ? "" : status.getOwner();
  }

  @Override
  public String getGroupName() {
    return status == null ? "" : status.getGroup();
  }

  @Override
  public int getLinkCount() {
    return 1;
  }

  @Override
  public long getLastModified() {
    return status == null ? 0 : status.getModificationTime();
  }

  @Override
  public boolean setLastModified(long time) {
    return change(
        fs -> {
          fs.setTimes(path, time, -1);
          return true;
        });
  }

  @Override
  public long getSize() {
    return status == null ? 0 : status.getLen();
  }

  @Override
  public Object getPhysicalFile() {
    return path;
  }

  @Override
  public boolean mkdir() {
    return change(fs -> fs.mkdirs(path));
  }

  /** A folder must be empty, but for earlier versions of its files. */
  @Override
  public boolean delete() {
    return change(
        fs -> {
          if (isDirectory()) {
            EarlierVersions.clearIfAlone(fs, path);
          }
          return fs.delete(path, false);
        });
  }

  /** A file may replace a file, and nothing else is replaced. */
  @Override
  public boolean move(FtpFile destination) {
    return destination instanceof HdfsFile target
        && target.isWritable()
        && (!target.doesExist() || (isFile() && target.isFile()))
        && !(target.shown + "/").startsWith(shown + "/")
        && change(
            fs -> {
              Renames.replace(fs, path, target.path);
              return true;
            });
  }

  @Override
  public List<HdfsFile> listFiles() {
    List<HdfsFile> files = new ArrayList<>();
    try {
      for (RemoteIterator<FileStatus> entries = view.fileSystem().listStatusIterator(path);
          entries.hasNext(); ) {
        FileStatus entry = entries.next();
        String name = entry.getPath().getName();
        if (files.size() == MOST_LISTED) {
          throw new IOException(
              path
                  + " has more than "
                  + Words.number(MOST_LISTED)
                  + " entries, which is the limit of a listing");
        }
        if (!DraftFile.isDraft(name)) {
          files.add(
              new HdfsFile(
                  view, (shown.equals("/") ? "" : shown) + "/" + name, entry.getPath(), entry));
        }
      }
    } catch (IOException failed) {
      // The server would show any other answer as an empty folder.
      throw new UncheckedIOException(failed);
    }
    files.sort(Comparator.comparing(HdfsFile::shown));
    return files;
  }

  @Override
  public OutputStream createOutputStream(long offset) throws IOException {
    throw new IOException("Files are written whole, under a draft name");
  }

  @Override
  public InputStream createInputStream(long offset) throws IOException {
    if (offset > getSize()) {
      throw new EOFException("The offset is past the end of " + path);
    }
    FSDataInputStream in = view.fileSystem().open(path);
    in.seek(offset);
    return in;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HdfsFile file && path.equals(file.path);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }
}
