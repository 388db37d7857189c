package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.runtime.DraftFile;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.OutputKind;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What is replaced on HDFS keeps its permissions. */
class PermissionsIT {
  private final Configuration conf = TestSandbox.conf();
  private FileSystem hdfs;

  @BeforeEach
  void connect() throws IOException {
    hdfs = FileSystem.get(conf);
  }

  private Path inHome(String name) {
    return new Path(hdfs.getHomeDirectory(), "permissions-it/" + name);
  }

  private String mode(Path path) throws IOException {
    return hdfs.getFileStatus(path).getPermission().toString();
  }

  private String access(Path path) throws IOException {
    return mode(path) + " " + hdfs.getAclStatus(path);
  }

  private void publish(Path out, String file) throws IOException {
    try (OutputFolder folder = OutputFolder.open(OutputKind.EXPORT, out, conf)) {
      folder.create(file).close();
      assertThat(mode(folder.draft(file).getParent().getParent())).isEqualTo("rwx------");
      folder.publish();
    }
  }

  @Test
  void aFolder() throws IOException {
    Path out = inHome("2024/05/02");
    publish(out, "old.csv");
    assertThat(mode(out)).isEqualTo(mode(out.getParent())).isEqualTo("rwxr-xr-x");

    hdfs.setPermission(out, new FsPermission("700"));
    hdfs.modifyAclEntries(out, AclEntry.parseAclSpec("user:bi:r-x,default:user:bi:r--", true));
    String before = access(out);
    publish(out, "new.csv");

    assertThat(access(out)).isEqualTo(before);
    assertThat(access(new Path(out, "new.csv"))).contains("user:bi:r--");
  }

  @Test
  void aFile() throws IOException {
    Path file = inHome("found.json");
    FileSystem.create(hdfs, file, new FsPermission("600")).close();
    hdfs.modifyAclEntries(file, AclEntry.parseAclSpec("user:bi:r--", true));
    String before = access(file);

    try (DraftFile draft = new DraftFile(hdfs, file)) {
      try (var out = draft.create()) {
        out.write('x');
      }
      draft.publish();
    }

    assertThat(hdfs.getFileStatus(file).getLen()).isOne();
    assertThat(access(file)).isEqualTo(before);
  }
}
