<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>mapreduce.framework.name</name><value>yarn</value></property>
  <property><name>mapreduce.application.classpath</name><value>@home@/conf/hadoop,@home@/lib/*</value></property>
  <property><name>mapreduce.shuffle.port</name><value>@port.shuffle@</value></property>
  <property><name>mapreduce.jobhistory.address</name><value>127.0.0.1:@port.history@</value></property>
  <property><name>mapreduce.jobhistory.admin.address</name><value>127.0.0.1:@port.history-admin@</value></property>
  <property><name>mapreduce.jobhistory.webapp.address</name><value>127.0.0.1:@port.history-web@</value></property>

  <property><name>yarn.app.mapreduce.am.admin-command-opts</name><value>@container-options@ -javaagent:@agent@</value></property>
  <property><name>mapreduce.admin.map.child.java.opts</name><value>@container-options@</value></property>
  <property><name>mapreduce.admin.reduce.child.java.opts</name><value>@container-options@</value></property>
  <property><name>yarn.app.mapreduce.am.resource.mb</name><value>1024</value></property>
  <property><name>yarn.app.mapreduce.am.command-opts</name><value>-Xmx800m</value></property>
  <property><name>mapreduce.map.memory.mb</name><value>1024</value></property>
  <property><name>mapreduce.reduce.memory.mb</name><value>1024</value></property>
  <!-- On one machine, a second attempt or an early reducer only takes a core from the first. -->
  <property><name>mapreduce.map.speculative</name><value>false</value></property>
  <property><name>mapreduce.reduce.speculative</name><value>false</value></property>
  <property><name>mapreduce.job.reduce.slowstart.completedmaps</name><value>1</value></property>
  <property><name>mapreduce.client.submit.file.replication</name><value>1</value></property>
  <!-- A small job runs inside its application master, which saves a JVM for each task. -->
  <property><name>mapreduce.job.ubertask.enable</name><value>true</value></property>
  <property><name>mapreduce.job.ubertask.maxbytes</name><value>33554432</value></property>

  <!-- Waits that suit a network, cut to suit one machine. -->
  <property><name>yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms</name><value>100</value></property>
  <property><name>mapreduce.client.completion.pollinterval</name><value>100</value></property>
  <property><name>mapreduce.client.progressmonitor.pollinterval</name><value>100</value></property>
</configuration>
