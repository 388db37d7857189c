package io.meterflow.runtime.job;

import io.meterflow.runtime.Folders;
import io.meterflow.runtime.FullDisk;
import io.meterflow.runtime.UserPaths;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/**
 * The local disk without Hadoop's checksum files, and without the {@code chmod} process that Hadoop
 * starts for every new file when its native library is absent. Its listings and globs are those of
 * {@link Folders}, so that Hadoop's input formats skip no file either.
 */
public final class PlainLocalFileSystem extends LocalFileSystem {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  public PlainLocalFileSystem() {
    super(new Raw());
    setWriteChecksum(false);
  }

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    super.initialize(name, conf);
    // A file that was edited would not match the checksum file that Hadoop once left beside it.
    setVerifyChecksum(false);
  }

  /**
   * Makes this the file system behind {@code file:} paths in this process, but not on a cluster.
   */
  public static void install(Configuration conf) {
    Configuration here = Engine.inProcess(conf) ? conf : new Configuration(conf);
    here.setClass("fs.file.impl", PlainLocalFileSystem.class, FileSystem.class);
    // Spills take the size of their buffers from the file system, and not from their job.
    Engine.suggestFileBuffer(here);
    try {
      // Hadoop keeps the first local file system that it made, until that is closed.
      FileSystem cached = FileSystem.getLocal(here);
      if (!(cached instanceof PlainLocalFileSystem)) {
        cached.close();
        FileSystem.getLocal(here);
      }
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  @Override
  public Path getChecksumFile(Path file) {
    return UserPaths.child(file.getParent(), "." + file.getName() + ".crc");
  }

  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    return getRaw().listStatus(folder);
  }

  @Override
  public FileStatus[] listStatus(Path folder, PathFilter wanted) throws IOException {
    return getRaw().listStatus(folder, wanted);
  }

  @Override
  public FileStatus @Nullable [] globStatus(Path pattern) throws IOException {
    return globStatus(pattern, path -> true);
  }

  /** As in Hadoop, a missing path that has no wildcard gives null. */
  @Override
  public FileStatus @Nullable [] globStatus(Path pattern, PathFilter wanted) throws IOException {
    FileStatus[] found =
        Folders.glob(this, pattern).stream()
            .filter(entry -> wanted.accept(entry.getPath()))
            .toArray(FileStatus[]::new);
    return found.length > 0 || WILDCARD.matcher(pattern.toUri().getPath()).find() ? found : null;
  }

  /** Appends the sources to the target inside the kernel, and removes them. */
  @Override
  public void concat(Path target, Path[] sources) throws IOException {
    try (FileChannel out =
        FileChannel.open(pathToFile(target).toPath(), StandardOpenOption.WRITE)) {
      out.position(out.size());
      for (Path source : sources) {
        try (FileChannel in = FileChannel.open(pathToFile(source).toPath())) {
          for (long done = 0, size = in.size(); done < size; ) {
            done += in.transferTo(done, size - done, out);
          }
        }
        delete(source, false);
      }
    } catch (IOException failed) {
      throw FullDisk.isCauseIn(failed.getMessage())
          ? FullDisk.naming(pathToFile(target), failed)
          : failed;
    }
  }

  @Override
  public boolean hasPathCapability(Path path, String capability) throws IOException {
    return capability.equals(CommonPathCapabilities.FS_CONCAT)
        || super.hasPathCapability(path, capability);
  }

  private static final class Raw extends RawLocalFileSystem {
    /** What Hadoop asks for when its caller did not care; the user's own umask then decides. */
    private static final Set<Short> UNSPECIFIED = Set.of((short) 0644, (short) 0755);

    @Override
    public FileStatus[] listStatus(Path folder) throws IOException {
      return listStatus(folder, path -> true);
    }

    @Override
    public FileStatus[] listStatus(Path folder, PathFilter wanted) throws IOException {
      FileStatus status = getFileStatus(folder);
      return status.isDirectory()
          ? Folders.list(this, folder, wanted).toArray(FileStatus[]::new)
          : Stream.of(status).filter(file -> wanted.accept(folder)).toArray(FileStatus[]::new);
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      if (!UNSPECIFIED.contains(permission.toShort())) {
        Files.setPosixFilePermissions(pathToFile(path).toPath(), posix(permission));
      }
    }

    private static Set<PosixFilePermission> posix(FsPermission permission) {
      return PosixFilePermissions.fromString(
          permission.getUserAction().SYMBOL
              + permission.getGroupAction().SYMBOL
              + permission.getOtherAction().SYMBOL);
    }

    @Override
    protected OutputStream createOutputStreamWithMode(
        Path path, boolean append, @Nullable FsPermission permission) throws IOException {
      try {
        return new NamedOutput(
            pathToFile(path), super.createOutputStreamWithMode(path, append, permission));
      } catch (FileNotFoundException failed) {
        // Callers would take it for a place that may not be written.
        throw FullDisk.isCauseIn(failed.getMessage())
            ? new IOException(failed.getMessage())
            : failed;
      }
    }

    /**
     * Hadoop's own gives no reason, and on most disks a new folder is the first to find no room.
     */
    @Override
    protected boolean mkOneDirWithMode(Path path, File folder, @Nullable FsPermission permission)
        throws IOException {
      FsPermission mode =
          Objects.requireNonNullElse(permission, FsPermission.getDirDefault())
              .applyUMask(FsPermission.getUMask(getConf()));
      try {
        // Changing the mode afterwards would clear the bit by which a folder hands down its group.
        Files.createDirectory(
            folder.toPath(),
            PosixFilePermissions.asFileAttribute(
                posix(UNSPECIFIED.contains(mode.toShort()) ? FsPermission.getDirDefault() : mode)));
      } catch (FileSystemException failed) {
        if (FullDisk.isCauseIn(failed.getReason())) {
          throw FullDisk.naming(folder, failed);
        }
        return false;
      }
      return true;
    }

    /** Hadoop would fall back on a copy, which is not atomic and nests one folder in another. */
    @Override
    public boolean rename(Path source, Path target) {
      return pathToFile(source).renameTo(pathToFile(target));
    }
  }
}
