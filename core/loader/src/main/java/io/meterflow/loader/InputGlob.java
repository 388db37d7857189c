package io.meterflow.loader;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;

/** Makes the glob by which Hadoop finds all the files that the user meant, and no others. */
final class InputGlob {
  private InputGlob() {}

  static Path of(Path input, FileSystem fs) throws IOException {
    Path existing = input;
    while (!existing.isRoot() && !fs.exists(existing)) {
      existing = existing.getParent();
    }
    URI uri = input.toUri();
    String fixed = existing.toUri().getPath();
    String rest = uri.getPath().substring(fixed.length());
    if ("file".equals(uri.getScheme())) {
      for (String glob : GlobExpander.expand(rest)) {
        requireListable(
            java.nio.file.Path.of(fixed),
            List.of(glob.split("/")).stream().filter(name -> !name.isEmpty()).toList());
      }
    }
    // What exists is meant as it stands, and the configuration must not take ${ for a variable.
    return new Path(
        uri.getScheme(),
        uri.getAuthority(),
        fixed.replaceAll("[\\[\\]{}*?\\\\]", "\\\\$0") + rest.replace("${", "[$]{"));
  }

  /** On a local disk, Hadoop leaves out what it cannot look at, and takes a pipe for empty. */
  private static void requireListable(java.nio.file.Path entry, List<String> globs)
      throws IOException {
    File asHadoopSeesIt = new File(entry.toString());
    if (!asHadoopSeesIt.exists()) {
      throw new FileNotFoundException(
          entry
              + (Files.exists(entry)
                  ? " has a name that is not valid " + System.getProperty("sun.jnu.encoding")
                  : " is a link to a missing file, or is out of reach"));
    }
    if (!asHadoopSeesIt.isDirectory()) {
      if (globs.isEmpty() && !asHadoopSeesIt.isFile()) {
        throw new FileNotFoundException(entry + " is a pipe or a device, not a file");
      }
      return;
    }
    if (!asHadoopSeesIt.canRead()) {
      // Hadoop says so itself, if it has to list the folder.
      return;
    }
    GlobFilter wanted = new GlobFilter(globs.isEmpty() ? "*" : globs.get(0));
    try (DirectoryStream<java.nio.file.Path> children = Files.newDirectoryStream(entry)) {
      for (java.nio.file.Path child : children) {
        String name = child.getFileName().toString();
        if (!name.startsWith(".")
            && !name.startsWith("_")
            && wanted.accept(new Path(null, null, name))) {
          requireListable(child, globs.stream().skip(1).toList());
        }
      }
    }
  }
}
