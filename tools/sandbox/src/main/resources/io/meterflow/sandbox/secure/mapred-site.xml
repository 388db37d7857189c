<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>mapreduce.jobhistory.principal</name><value>hadoop/localhost@METERFLOW.SANDBOX</value></property>
  <property><name>mapreduce.jobhistory.keytab</name><value>@home@/conf/kerberos/hadoop.keytab</value></property>
  <!-- The agent lets tasks do without Hadoop's native library. -->
  <property><name>mapreduce.admin.map.child.java.opts</name><value>@container-options@ -javaagent:@agent@</value></property>
  <property><name>mapreduce.admin.reduce.child.java.opts</name><value>@container-options@ -javaagent:@agent@</value></property>
</configuration>
