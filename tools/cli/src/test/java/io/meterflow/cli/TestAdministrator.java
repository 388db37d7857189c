package io.meterflow.cli;

import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.NamespaceDescriptor;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.security.access.Permission;
import org.apache.hadoop.hbase.security.access.UserPermission;
import org.apache.hadoop.security.UserGroupInformation;

/** The sandbox's superuser. Tests run as an ordinary user, who has only what this one gives. */
final class TestAdministrator {
  private static final UserGroupInformation SUPERUSER =
      UserGroupInformation.createRemoteUser(System.getProperty("user.name"));

  /** Work on HBase. */
  interface Chore {
    void run(Admin admin) throws Exception;
  }

  private TestAdministrator() {}

  static String ordinaryUser() {
    return System.getenv("HADOOP_USER_NAME");
  }

  /** Opens what a cluster opens to its users. */
  static void prepare() throws IOException {
    for (String shared :
        List.of(
            "/",
            "/tmp",
            "/tmp/hadoop-yarn",
            "/tmp/hadoop-yarn/staging",
            "/tmp/hadoop-yarn/staging/history")) {
      hdfs().mkdirs(new Path(shared));
      hdfs().setPermission(new Path(shared), new FsPermission((short) 01777));
    }
    makeHome(ordinaryUser());
    onHBase(
        admin -> {
          TableName rights = TableName.valueOf("hbase:acl");
          TestPipeline.await(
              () -> admin.tableExists(rights) && admin.isTableAvailable(rights),
              () -> "HBase has no table of rights");
        });
    for (String namespace : List.of("default", "daiad", "test")) {
      openNamespace(namespace);
    }
  }

  static FileSystem hdfs() throws IOException {
    return as(SUPERUSER, () -> FileSystem.get(TestSandbox.conf()));
  }

  static void makeHome(String user) throws IOException {
    Path home = new Path("/user", user);
    hdfs().mkdirs(home);
    hdfs().setOwner(home, user, user);
  }

  /** Lets the ordinary user read, write and create tables in a namespace. */
  static void openNamespace(String namespace) throws IOException {
    onHBase(
        admin -> {
          if (!List.of(admin.listNamespaces()).contains(namespace)) {
            admin.createNamespace(NamespaceDescriptor.create(namespace).build());
          }
        });
    grant(ordinaryUser(), Permission.newBuilder(namespace), "RWC");
  }

  /** Returns when the rights, given by their letters, are in force. */
  static void grant(String user, Permission.Builder scope, String letters) throws IOException {
    Permission rights =
        scope
            .withActions(
                Stream.of(Permission.Action.values())
                    .filter(action -> letters.indexOf(action.code()) >= 0)
                    .toArray(Permission.Action[]::new))
            .build();
    onHBase(
        admin -> {
          admin.grant(new UserPermission(user, rights), false);
          TestPipeline.await(
              () -> admin.hasUserPermissions(user, List.of(rights)).get(0),
              () -> user + " lacks " + rights);
        });
  }

  static void onHBase(Chore chore) throws IOException {
    as(
        SUPERUSER,
        () -> {
          try (Connection hbase =
                  ConnectionFactory.createConnection(
                      HBaseConfiguration.addHbaseResources(TestSandbox.conf()));
              Admin admin = hbase.getAdmin()) {
            chore.run(admin);
            return null;
          }
        });
  }

  static <T> T as(UserGroupInformation user, PrivilegedExceptionAction<T> work) throws IOException {
    try {
      return user.doAs(work);
    } catch (InterruptedException stopped) {
      throw new IOException(stopped);
    }
  }
}
