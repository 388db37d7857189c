<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>meterflow.internal.kdc-port</name><value>@port.kdc@</value></property>
  <property><name>hadoop.security.authentication</name><value>kerberos</value></property>
  <property><name>hadoop.security.authorization</name><value>true</value></property>
  <property><name>hadoop.http.authentication.type</name><value>kerberos</value></property>
  <property><name>hadoop.http.authentication.kerberos.principal</name><value>HTTP/127.0.0.1@METERFLOW.SANDBOX</value></property>
  <property><name>hadoop.http.authentication.kerberos.keytab</name><value>@home@/conf/kerberos/hadoop.keytab</value></property>
  <!-- The machine does not know these users. -->
  <property><name>hadoop.user.group.static.mapping.overrides</name><value>hadoop=hadoop;meterflow=meterflow;analyst=analyst</value></property>
  <property><name>hadoop.proxyuser.hadoop.hosts</name><value>127.0.0.1</value></property>
  <property><name>hadoop.proxyuser.hadoop.users</name><value>*</value></property>
</configuration>
