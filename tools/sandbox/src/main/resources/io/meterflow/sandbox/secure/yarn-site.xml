<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>yarn.resourcemanager.principal</name><value>hadoop/localhost@METERFLOW.SANDBOX</value></property>
  <property><name>yarn.resourcemanager.keytab</name><value>@home@/conf/kerberos/hadoop.keytab</value></property>
  <property><name>yarn.nodemanager.principal</name><value>hadoop/localhost@METERFLOW.SANDBOX</value></property>
  <property><name>yarn.nodemanager.keytab</name><value>@home@/conf/kerberos/hadoop.keytab</value></property>
</configuration>
