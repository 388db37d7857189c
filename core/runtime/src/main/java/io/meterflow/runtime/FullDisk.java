package io.meterflow.runtime;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The system says that a disk is full, but not which. */
public final class FullDisk {
  private static final Pattern WORDS =
      Pattern.compile("No space (left|available)|quota.* exceeded");

  private FullDisk() {}

  /** Whether a failure's message tells of a full disk or a used-up quota. */
  public static boolean isCauseIn(@Nullable String message) {
    return message != null && WORDS.matcher(message).find();
  }

  /**
   * A failure to write a local file, with the names of the file and its disk. It has no cause,
   * which messages would only repeat.
   */
  public static IOException naming(File file, Throwable failure) {
    String reason =
        failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
    return new IOException(reason + ", while writing " + file + diskOf(file));
  }

  private static String diskOf(File file) {
    try {
      return " on the disk " + Files.getFileStore(file.toPath().getParent());
    } catch (IOException unknown) {
      return "";
    }
  }
}
