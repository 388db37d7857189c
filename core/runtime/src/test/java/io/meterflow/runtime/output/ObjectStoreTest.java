package io.meterflow.runtime.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Output on a file system that moves a folder file by file. */
class ObjectStoreTest {
  @TempDir File parent;

  /** A local folder under a scheme of its own. It fails if a folder moves with its flag. */
  static final class Store extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("store:///");
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      FileStatus local = super.getFileStatus(path);
      return new FileStatus(local.getLen(), local.isDirectory(), 1, 1, 0, makeQualified(path));
    }

    @Override
    public void setPermission(Path path, FsPermission permission) {}

    @Override
    public boolean rename(Path from, Path to) throws IOException {
      assertThat(new File(pathToFile(from), "_SUCCESS")).doesNotExist();
      if (exists(new Path(from, "fails.csv"))) {
        return false;
      }
      delete(new Path(from, "lost.csv"), false);
      return pathToFile(from).renameTo(pathToFile(to));
    }

    @Override
    public boolean exists(Path path) {
      return pathToFile(path).exists();
    }
  }

  private void publish(String file) throws IOException {
    Configuration conf = new Configuration();
    conf.setClass("fs.store.impl", Store.class, FileSystem.class);
    try (OutputFolder folder =
        OutputFolder.open(OutputKind.EXPORT, new Path("store", null, parent + "/out"), conf)) {
      folder.create(file).close();
      folder.publish();
    }
  }

  private String[] published() {
    return new File(parent, "out").list();
  }

  @Test
  void theFlagComesAfterTheFilesAndGoesBeforeThem() throws IOException {
    publish("old.csv");
    publish("new.csv");
    assertThat(published()).containsExactlyInAnyOrder("new.csv", "_SUCCESS");
    assertThat(parent.list()).containsExactly("out");
  }

  @Test
  void aFailedMoveBringsTheEarlierOutputBackWithItsFlag() throws IOException {
    publish("old.csv");
    assertThatThrownBy(() -> publish("fails.csv")).hasMessageContaining("Cannot rename");
    assertThat(published()).containsExactlyInAnyOrder("old.csv", "_SUCCESS");
  }

  @Test
  void aFolderThatArrivedInPartHasNoFlagAndIsReplacedByTheNextRun() throws IOException {
    assertThatThrownBy(() -> publish("lost.csv")).hasMessageContaining("Not all files");
    assertThat(published()).doesNotContain("_SUCCESS");
    publish("new.csv");
    assertThat(published()).containsExactlyInAnyOrder("new.csv", "_SUCCESS");
  }
}
