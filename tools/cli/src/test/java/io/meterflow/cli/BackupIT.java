package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hbase.TableName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What backup and restore refuse. {@link RestoreTrial} has the restore on another cluster. */
class BackupIT {
  private static final String DAY = "2024-05-01";
  private static final String TABLES =
      " daiad.hbase.table.input=saved:meter-measurements-by-time"
          + " daiad.hbase.table.output=saved:meter-measurements-aggregate";

  @TempDir Path folder;

  @Test
  void onlyAWholeBackupIsRestoredOnlyOnEmptyPlacesAndAStoppedRestoreIsFinished() throws Exception {
    TestPipeline pipeline = new TestPipeline("saved", folder);
    Path backup = folder.resolve("back up [1]");
    assertThat(pipeline.run("backup" + TABLES + " --to", backup).refused())
        .contains("There is no table saved:");
    pipeline.stageReadings(DAY, List.of(TestPipeline.hours("A", DAY, 2)));
    pipeline.run("run --day " + DAY + TABLES).succeeded();
    org.apache.hadoop.fs.Path secret =
        new org.apache.hadoop.fs.Path(pipeline.root + "/own/.a [b]%20");
    FileSystem.create(pipeline.hdfs, secret, new FsPermission((short) 0600)).close();
    pipeline.hdfs.modifyAclEntries(
        secret, org.apache.hadoop.fs.permission.AclEntry.parseAclSpec("user:guest:r--", true));
    String rights = pipeline.hdfs.getAclStatus(secret).toString();
    String query = "query --group u --granularity hour" + TABLES;
    String rows = pipeline.run(query).succeeded();

    assertThat(pipeline.run("backup --dry-run --to", backup).succeeded())
        .contains("saved:meter-measurements-by-time-store");
    assertThat(backup).doesNotExist();
    pipeline.run("backup --to", backup).succeeded();
    assertThat(Files.getPosixFilePermissions(backup))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    assertThat(pipeline.run("backup --to", backup).refused()).contains("exists");
    assertThat(pipeline.run("backup --to hdfs:///saved/b").refused()).contains("cannot lie there");

    assertThat(pipeline.run("restore --from", backup).refused())
        .contains("saved:meter-measurements-aggregate");
    TestAdministrator.onHBase(
        admin -> {
          for (TableName table : admin.listTableNamesByNamespace("saved")) {
            admin.disableTable(table);
            admin.deleteTable(table);
          }
        });
    assertThat(pipeline.run("restore --from", backup).refused()).contains("needs an empty root");
    pipeline.hdfs.delete(new org.apache.hadoop.fs.Path(pipeline.root), true);
    for (String name :
        List.of(
            "backup.json",
            "root/members/groups.csv",
            "tables/saved/meter-measurements-aggregate/part-m-00000")) {
      Path file = backup.resolve(name);
      byte[] whole = Files.readAllBytes(file);
      Files.write(file, Arrays.copyOf(Arrays.copyOf(whole, whole.length / 2), whole.length));
      assertThat(pipeline.run("restore --from", backup).refused())
          .contains("not a whole backup", name);
      Files.delete(file);
      assertThat(pipeline.run("restore --from", backup).refused()).contains(name + " is missing");
      Files.write(file, whole);
    }
    assertThat(pipeline.run("restore --dry-run --from", backup).succeeded())
        .startsWith("Would restore");
    assertThat(pipeline.hdfs.exists(new org.apache.hadoop.fs.Path(pipeline.root))).isFalse();

    // It stops with the root in place and the tables empty.
    pipeline
        .run("restore --from", backup, "meterflow.scratch=" + backup.resolve("backup.json"))
        .refused();
    assertThat(pipeline.run(query).refused()).contains("has not finished");
    assertThat(pipeline.run("run --day " + DAY + TABLES).err()).contains("has not finished");
    pipeline.run("restore --from", backup).succeeded();

    assertThat(pipeline.run(query).succeeded()).isEqualTo(rows);
    assertThat(pipeline.hdfs.getAclStatus(secret)).hasToString(rights);
    assertThat(pipeline.status(DAY)).contains("done");
  }
}
