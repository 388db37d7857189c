package io.meterflow.runtime;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.net.NetUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Working folders that are named after the process that made them, so that a later run can clear
 * away what a killed one left.
 */
public final class OwnedFolders {
  private static final Logger LOG = LoggerFactory.getLogger(OwnedFolders.class);
  private static final Duration FOREIGN_LIFETIME = Duration.ofDays(7);
  private static final Pattern OWNER = Pattern.compile("([0-9a-f]{1,8})-(\\d{1,10})-[0-9a-f]+.*");
  private static final String HOST = Integer.toHexString(NetUtils.getLocalHostname().hashCode());

  private OwnedFolders() {}

  /** A name that no other run has. */
  public static String newName(String prefix) {
    return prefix
        + HOST
        + "-"
        + ProcessHandle.current().pid()
        + "-"
        + Long.toHexString(new SplittableRandom().nextLong() >>> 24);
  }

  /** The folders with that prefix whose process is gone, or that another host made a week ago. */
  public static List<Path> abandoned(FileSystem fs, Path parent, String prefix) throws IOException {
    List<Path> abandoned = new ArrayList<>();
    for (FileStatus entry : fs.listStatus(parent, path -> path.getName().startsWith(prefix))) {
      Matcher owner = OWNER.matcher(entry.getPath().getName().substring(prefix.length()));
      if (owner.matches() && isGone(owner.group(1), Long.parseLong(owner.group(2)), entry)) {
        abandoned.add(entry.getPath());
      }
    }
    return abandoned;
  }

  /** Whether the process that made a name with no prefix ran on this host and has ended. */
  public static boolean hasEndedHere(String name) {
    Matcher owner = OWNER.matcher(name);
    return owner.matches()
        && owner.group(1).equals(HOST)
        && ProcessHandle.of(Long.parseLong(owner.group(2))).isEmpty();
  }

  private static boolean isGone(String host, long pid, FileStatus folder) {
    return host.equals(HOST)
        ? ProcessHandle.of(pid).isEmpty()
        : folder.getModificationTime() < System.currentTimeMillis() - FOREIGN_LIFETIME.toMillis();
  }

  /** Housekeeping must not fail a run; the next one tries again. */
  public static void removeQuietly(FileSystem fs, Path folder) {
    try {
      fs.delete(folder, true);
    } catch (IOException failed) {
      LOG.warn("Cannot remove {}", folder, failed);
    }
  }
}
