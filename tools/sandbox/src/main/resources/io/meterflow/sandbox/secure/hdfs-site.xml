<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>dfs.namenode.kerberos.principal</name><value>hadoop/localhost@METERFLOW.SANDBOX</value></property>
  <property><name>dfs.namenode.keytab.file</name><value>@home@/conf/kerberos/hadoop.keytab</value></property>
  <property><name>dfs.datanode.kerberos.principal</name><value>hadoop/localhost@METERFLOW.SANDBOX</value></property>
  <property><name>dfs.datanode.keytab.file</name><value>@home@/conf/kerberos/hadoop.keytab</value></property>
  <property><name>dfs.web.authentication.kerberos.principal</name><value>HTTP/127.0.0.1@METERFLOW.SANDBOX</value></property>
  <property><name>dfs.web.authentication.kerberos.keytab</name><value>@home@/conf/kerberos/hadoop.keytab</value></property>
  <property><name>dfs.block.access.token.enable</name><value>true</value></property>
  <property><name>dfs.data.transfer.protection</name><value>authentication</value></property>
  <!-- Otherwise a DataNode needs HTTPS, or ports that only root may open. -->
  <property><name>ignore.secure.ports.for.testing</name><value>true</value></property>
</configuration>
