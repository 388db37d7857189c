package io.meterflow.runtime;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/**
 * Gives a draft the mode, group, owner and access control list (ACL) of what it replaces, as far as
 * this user may. If the group cannot be kept, the new group gets no more than everyone had.
 */
public final class Permissions {
  private static final int OWNER_WRITES = 0200;
  private static final int OWNER_HAS_ALL = 0700;
  private static final int GROUP_BITS = 0070;
  private static final int OTHERS_BITS = 0007;
  private static final int MODE_BITS = 07777;

  private Permissions() {}

  /**
   * Starts an empty draft as the like of the old file or folder, if there is one. The draft must
   * lie in a private folder. Files that are then made in it inherit what they would in the old one.
   */
  public static void start(FileSystem fs, Path old, Path draft) throws IOException {
    if (!fs.exists(old)) {
      return;
    }
    FileStatus before = fs.getFileStatus(old);
    if (UserPaths.isLocal(before.getPath())) {
      // A copy is Java's only way to a local ACL. That of a folder is empty.
      java.nio.file.Path copy = UserPaths.onDisk(fs.makeQualified(draft));
      Files.copy(UserPaths.onDisk(before.getPath()), copy, COPY_ATTRIBUTES, REPLACE_EXISTING);
      keepOnDisk(before, copy, OWNER_WRITES);
    } else if (before.isDirectory()) {
      keepOnCluster(fs, before, fs.getFileStatus(draft));
    }
  }

  /** For a finished draft: a file, or a folder with each entry whose name the old one has too. */
  public static void keep(FileSystem fs, Path old, Path draft) throws IOException {
    if (fs.exists(old)) {
      keep(fs, fs.getFileStatus(old), fs.getFileStatus(draft));
    }
  }

  private static void keep(FileSystem fs, FileStatus old, FileStatus draft) throws IOException {
    if (old.isDirectory() != draft.isDirectory()) {
      return;
    }
    if (draft.isDirectory()) {
      for (FileStatus entry : fs.listStatus(draft.getPath())) {
        Path namesake = UserPaths.child(old.getPath(), entry.getPath().getName());
        if (fs.exists(namesake)) {
          FileStatus before = fs.getFileStatus(namesake);
          if (UserPaths.isLocal(namesake) && before.isFile() && entry.isFile()) {
            keepLocalAcl(before, UserPaths.onDisk(entry.getPath()));
          }
          keep(fs, before, entry);
        }
      }
    }
    if (UserPaths.isLocal(old.getPath())) {
      keepOnDisk(old, UserPaths.onDisk(draft.getPath()), 0);
    } else {
      keepOnCluster(fs, old, draft);
    }
  }

  /**
   * Under an ACL, the group's bits are the most that any named user has. Without the ACL they would
   * all go to the group. Java cannot see a local ACL, so the draft's content moves into a copy of
   * the old file wherever those bits give more than everyone has.
   */
  private static void keepLocalAcl(FileStatus old, java.nio.file.Path draft) throws IOException {
    java.nio.file.Path original = UserPaths.onDisk(old.getPath());
    int mode = (int) Files.getAttribute(original, "unix:mode");
    if (mode(old, mode, true) == mode(old, mode, false) || !Files.isReadable(original)) {
      return;
    }
    java.nio.file.Path copy = draft.resolveSibling("." + UUID.randomUUID());
    Files.copy(original, copy, COPY_ATTRIBUTES);
    keepOnDisk(old, copy, OWNER_WRITES);
    try (OutputStream out = Files.newOutputStream(copy)) {
      Files.copy(draft, out);
    }
    Files.move(copy, draft, REPLACE_EXISTING);
  }

  /** Hadoop would start a process for each of these steps. */
  private static void keepOnDisk(FileStatus old, java.nio.file.Path draft, int moreBits)
      throws IOException {
    Map<String, Object> wanted =
        Files.readAttributes(UserPaths.onDisk(old.getPath()), "unix:mode,uid,gid");
    boolean sameGroup = trySet(draft, "unix:gid", requireNonNull(wanted.get("gid")));
    trySet(draft, "unix:uid", requireNonNull(wanted.get("uid")));
    int mode = mode(old, (int) requireNonNull(wanted.get("mode")), sameGroup) | moreBits;
    if (((int) Files.getAttribute(draft, "unix:mode") & MODE_BITS) != mode) {
      Files.setAttribute(draft, "unix:mode", mode);
    }
  }

  private static boolean trySet(java.nio.file.Path draft, String attribute, Object id)
      throws IOException {
    try {
      if (!Files.getAttribute(draft, attribute).equals(id)) {
        Files.setAttribute(draft, attribute, id);
      }
      return true;
    } catch (FileSystemException notPermitted) {
      return false;
    }
  }

  private static void keepOnCluster(FileSystem fs, FileStatus old, FileStatus draft)
      throws IOException {
    give(fs, old, old.hasAcl() ? fs.getAclStatus(old.getPath()).getEntries() : List.of(), draft);
  }

  /** For a draft on a cluster, if only the status and the ACL are left of the old one. */
  public static void give(FileSystem fs, FileStatus old, List<AclEntry> acl, FileStatus draft)
      throws IOException {
    Path path = draft.getPath();
    if (draft.hasAcl()) {
      fs.removeAcl(path);
    }
    if (!acl.isEmpty()) {
      fs.modifyAclEntries(path, acl);
    }
    boolean sameGroup =
        old.getGroup().equals(draft.getGroup()) || trySetOwner(fs, path, null, old.getGroup());
    FsPermission mode =
        new FsPermission((short) mode(old, old.getPermission().toShort(), sameGroup));
    if (!acl.isEmpty() || draft.hasAcl() || !mode.equals(draft.getPermission())) {
      fs.setPermission(path, mode);
    }
    if (!old.getOwner().equals(draft.getOwner())) {
      trySetOwner(fs, path, old.getOwner(), null);
    }
  }

  private static boolean trySetOwner(
      FileSystem fs, Path draft, @Nullable String owner, @Nullable String group)
      throws IOException {
    try {
      fs.setOwner(draft, owner, group);
      return true;
    } catch (AccessControlException | FileSystemException notPermitted) {
      return false;
    }
  }

  /** A folder that its owner may not change could be neither filled nor replaced. */
  private static int mode(FileStatus old, int oldMode, boolean sameGroup) {
    int mode = (oldMode & MODE_BITS) | (old.isDirectory() ? OWNER_HAS_ALL : 0);
    return sameGroup ? mode : mode & (~GROUP_BITS | ((mode & OTHERS_BITS) << 3));
  }
}
