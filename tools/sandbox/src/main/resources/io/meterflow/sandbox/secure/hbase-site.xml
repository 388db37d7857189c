<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>hbase.security.authentication</name><value>kerberos</value></property>
  <property><name>hbase.security.authorization</name><value>true</value></property>
  <property><name>hbase.master.kerberos.principal</name><value>hadoop/localhost@METERFLOW.SANDBOX</value></property>
  <property><name>hbase.master.keytab.file</name><value>@home@/conf/kerberos/hadoop.keytab</value></property>
  <property><name>hbase.regionserver.kerberos.principal</name><value>hadoop/localhost@METERFLOW.SANDBOX</value></property>
  <property><name>hbase.regionserver.keytab.file</name><value>@home@/conf/kerberos/hadoop.keytab</value></property>
  <property><name>hbase.coprocessor.master.classes</name><value>org.apache.hadoop.hbase.security.access.AccessController</value></property>
  <property><name>hbase.coprocessor.regionserver.classes</name><value>org.apache.hadoop.hbase.security.access.AccessController</value></property>
  <property><name>hbase.coprocessor.region.classes</name><value>org.apache.hadoop.hbase.security.token.TokenProvider,org.apache.hadoop.hbase.security.access.AccessController</value></property>
</configuration>
