package io.meterflow.sandbox.server;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hbase.NamespaceDescriptor;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.security.access.Permission;
import org.apache.hadoop.hbase.security.access.Permission.Action;
import org.apache.hadoop.hbase.security.access.UserPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.server.SimpleKdcServer;

/** A secure sandbox's KDC and users, and what an administrator would give them. */
final class Realm {
  private static final String NAME = "METERFLOW.SANDBOX";

  /** The daemons share a JVM, and so a login. */
  private static final String DAEMONS = "hadoop/localhost";

  private static final String OPERATOR = "meterflow";
  private static final String ANALYST = "analyst";

  private Realm() {}

  static boolean isWanted(Configuration site) {
    return "kerberos".equals(site.get("hadoop.security.authentication"));
  }

  /** Starts the KDC with new keys, writes krb5.conf and the keytabs, and logs the daemons in. */
  static void start(Configuration site) throws KrbException, IOException {
    File folder = new File(site.get("hadoop.http.authentication.kerberos.keytab")).getParentFile();
    SimpleKdcServer kdc = new SimpleKdcServer();
    kdc.setWorkDir(folder);
    kdc.setKdcRealm(NAME);
    kdc.setKdcHost("127.0.0.1");
    kdc.setAllowUdp(false);
    kdc.setKdcTcpPort(Integer.parseInt(site.get("meterflow.internal.kdc-port")));
    kdc.init();
    kdc.start();
    addKeytab(kdc, folder, OPERATOR, OPERATOR);
    addKeytab(kdc, folder, ANALYST, ANALYST);
    File daemons = addKeytab(kdc, folder, "hadoop", DAEMONS, "HTTP/127.0.0.1");
    UserGroupInformation.loginUserFromKeytab(DAEMONS, daemons.toString());
  }

  private static File addKeytab(SimpleKdcServer kdc, File folder, String user, String... principals)
      throws KrbException, IOException {
    File keytab = new File(folder, user + ".keytab");
    for (String principal : principals) {
      kdc.createPrincipal(principal + "@" + NAME);
      kdc.exportPrincipal(principal + "@" + NAME, keytab);
    }
    Files.setPosixFilePermissions(keytab.toPath(), PosixFilePermissions.fromString("rw-------"));
    return keytab;
  }

  /** It comes before the job history server, which would make its folders for itself alone. */
  static void makeFolders(Configuration site) throws IOException {
    FileSystem hdfs = FileSystem.get(site);
    for (Path shared = new Path("/tmp/hadoop-yarn/staging/history");
        !shared.isRoot();
        shared = shared.getParent()) {
      FileSystem.mkdirs(hdfs, shared, new FsPermission((short) 01777));
    }
    give(hdfs, ANALYST, "/user/" + ANALYST);
    give(hdfs, OPERATOR, "/user/" + OPERATOR, "/meterflow", "/meterflow-demo");
  }

  private static void give(FileSystem hdfs, String user, String... folders) throws IOException {
    for (String name : folders) {
      Path folder = new Path(name);
      if (!hdfs.exists(folder)) {
        FileSystem.mkdirs(hdfs, folder, new FsPermission((short) 0750));
        hdfs.setOwner(folder, user, user);
      }
    }
  }

  /** Makes the namespaces of the default tables and of the demo's, and opens them to the users. */
  static void grant(Configuration site) throws Exception {
    try (Connection hbase = ConnectionFactory.createConnection(site);
        Admin admin = hbase.getAdmin()) {
      TableName rights = TableName.valueOf("hbase:acl");
      Server.await(
          "HBase's rights", () -> admin.tableExists(rights) && admin.isTableAvailable(rights));
      for (String namespace : List.of("daiad", "demo")) {
        if (!List.of(admin.listNamespaces()).contains(namespace)) {
          admin.createNamespace(NamespaceDescriptor.create(namespace).build());
        }
        grant(admin, OPERATOR, namespace, Action.READ, Action.WRITE, Action.CREATE);
        grant(admin, ANALYST, namespace, Action.READ);
      }
    }
  }

  private static void grant(Admin admin, String user, String namespace, Action... actions)
      throws Exception {
    Permission rights = Permission.newBuilder(namespace).withActions(actions).build();
    admin.grant(new UserPermission(user, rights), true);
    Server.await(user + "'s rights", () -> admin.hasUserPermissions(user, List.of(rights)).get(0));
  }
}
