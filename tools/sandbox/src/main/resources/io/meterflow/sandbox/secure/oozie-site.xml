<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>local.realm</name><value>METERFLOW.SANDBOX</value></property>
  <property><name>oozie.service.HadoopAccessorService.kerberos.enabled</name><value>true</value></property>
  <property><name>oozie.service.HadoopAccessorService.kerberos.principal</name><value>hadoop/localhost@METERFLOW.SANDBOX</value></property>
  <property><name>oozie.service.HadoopAccessorService.keytab.file</name><value>@home@/conf/kerberos/hadoop.keytab</value></property>
  <property><name>oozie.authentication.type</name><value>kerberos</value></property>
  <property><name>oozie.authentication.kerberos.principal</name><value>HTTP/127.0.0.1@METERFLOW.SANDBOX</value></property>
  <property><name>oozie.authentication.kerberos.keytab</name><value>@home@/conf/kerberos/hadoop.keytab</value></property>
  <property><name>oozie.credentials.credentialclasses</name><value>hbase=org.apache.oozie.action.hadoop.HbaseCredentials</value></property>
</configuration>
