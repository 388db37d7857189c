package io.meterflow.runtime;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.security.AccessControlException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Working files and folders are named after the process that made them, so that a later run can
 * clear away what a killed one left.
 */
public final class OwnedPaths {
  /** A path that no {@link Claim} has renewed for this long has lost its owner. */
  static final Duration LONGEST_SILENCE = Duration.ofHours(1);

  private static final Logger LOG = LoggerFactory.getLogger(OwnedPaths.class);
  private static final Pattern NAME =
      Pattern.compile(
          "(?<owner>(?<host>[0-9a-f]{1,8})-(?<pid>\\d{1,10})-[0-9a-f]+)-\\d+(?:-[a-z]+)?");
  private static final String HOST =
      Integer.toHexString((NetUtils.getLocalHostname() + processSpace()).hashCode());
  private static final AtomicLong NAMED = new AtomicLong();

  /** The owner of every name that this process makes. */
  public static final String THIS_PROCESS =
      HOST
          + "-"
          + ProcessHandle.current().pid()
          + "-"
          + Long.toHexString(new SplittableRandom().nextLong() >>> 24);

  /** What a dead process left. */
  public record Abandoned(Path path, String owner) {}

  private OwnedPaths() {}

  /** Containers can share a host name and still not see each other's processes. */
  private static String processSpace() {
    try {
      return Files.readSymbolicLink(java.nio.file.Path.of("/proc/self/ns/pid")).toString();
    } catch (IOException notLinux) {
      return "";
    }
  }

  /** A name that no other run has. */
  public static String newName(String prefix) {
    return prefix + THIS_PROCESS + "-" + NAMED.incrementAndGet();
  }

  /** The entries with that prefix whose process has ended on this host, or has long been silent. */
  public static List<Abandoned> abandoned(FileSystem fs, Path parent, String prefix)
      throws IOException {
    FileStatus[] entries;
    try {
      entries = fs.listStatus(parent, path -> path.getName().startsWith(prefix));
    } catch (FileNotFoundException | AccessControlException | AccessDeniedException unseen) {
      return List.of();
    }
    long silentSince = System.currentTimeMillis() - LONGEST_SILENCE.toMillis();
    List<Abandoned> abandoned = new ArrayList<>();
    for (FileStatus entry : entries) {
      Matcher name = NAME.matcher(entry.getPath().getName().substring(prefix.length()));
      if (name.matches()
          && !name.group("owner").equals(THIS_PROCESS)
          && (hasEndedHere(name.group()) || entry.getModificationTime() < silentSince)) {
        abandoned.add(new Abandoned(entry.getPath(), name.group("owner")));
      }
    }
    return abandoned;
  }

  /** Whether the process that made a name with no prefix ran on this host and has ended. */
  public static boolean hasEndedHere(String name) {
    Matcher parts = NAME.matcher(name);
    return parts.matches()
        && parts.group("host").equals(HOST)
        && ProcessHandle.of(Long.parseLong(parts.group("pid"))).isEmpty();
  }

  /** Housekeeping must not fail a run; the next one tries again. */
  public static void removeQuietly(FileSystem fs, Path path) {
    try {
      fs.delete(path, true);
    } catch (IOException failed) {
      LOG.warn("Cannot remove {}", path, failed);
    }
  }
}
