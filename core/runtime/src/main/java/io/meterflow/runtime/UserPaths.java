package io.meterflow.runtime;

import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;

/** Paths as users type and read them. */
public final class UserPaths {
  private static final Pattern WITH_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:/.*");

  private static final Pattern UNFIT_FOR_CONFIGURATION = Pattern.compile("\\$\\{|[,\\p{Cntrl}]");

  private UserPaths() {}

  public static boolean hasScheme(String text) {
    return WITH_SCHEME.matcher(text).matches();
  }

  /** The full path that a user means. Without a scheme it lies on the default file system. */
  public static Path resolve(String text, Configuration conf) throws IOException {
    try {
      // The three-part form keeps a colon in a file's name from being read as a scheme.
      Path path = hasScheme(text) ? new Path(text) : new Path(null, null, text);
      return path.getFileSystem(conf).makeQualified(path);
    } catch (IllegalArgumentException | UnsupportedFileSystemException invalid) {
      throw new BadInputException(
          "Cannot use the path "
              + BadInputException.quote(text)
              + ": "
              + invalid.getMessage()
              + ". Give a local path or a URI such as hdfs://host/folder.",
          invalid);
    }
  }

  /** An entry of a folder, whatever characters its name has. */
  public static Path child(Path folder, String name) {
    return new Path(folder, new Path(null, null, name));
  }

  public static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }

  /** A local path as Java has it. */
  public static java.nio.file.Path onDisk(Path local) {
    return java.nio.file.Path.of(local.toUri().getPath());
  }

  /**
   * Whether a path comes out of a job's configuration as it went in. Hadoop fills in ${name}, cuts
   * lists at commas, and writes the whole as XML.
   */
  public static boolean fitsConfiguration(Path path) {
    return !UNFIT_FOR_CONFIGURATION.matcher(path.toString()).find();
  }

  /** A path for messages: a local one is shown without its scheme, and from the working folder. */
  public static String show(Path path) {
    if (!isLocal(path)) {
      return path.toString();
    }
    String full = path.toUri().getPath();
    String working = System.getProperty("user.dir") + "/";
    return full.startsWith(working) ? full.substring(working.length()) : full;
  }
}
