<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Final, so that a task which loads HBase's defaults over its job.xml still finds this HBase. -->
  <property><name>hbase.rootdir</name><value>hdfs://127.0.0.1:@port.hdfs@/hbase</value><final>true</final></property>
  <property><name>hbase.zookeeper.quorum</name><value>127.0.0.1</value><final>true</final></property>
  <property><name>hbase.zookeeper.property.clientPort</name><value>@port.zookeeper@</value><final>true</final></property>

  <property><name>hbase.tmp.dir</name><value>@home@/tmp/hbase</value></property>
  <property><name>hbase.master.hostname</name><value>127.0.0.1</value></property>
  <property><name>hbase.master.ipc.address</name><value>127.0.0.1</value></property>
  <property><name>hbase.master.port</name><value>@port.master@</value></property>
  <property><name>hbase.master.info.port</name><value>-1</value></property>
  <property><name>hbase.unsafe.regionserver.hostname</name><value>127.0.0.1</value></property>
  <property><name>hbase.regionserver.ipc.address</name><value>127.0.0.1</value></property>
  <property><name>hbase.regionserver.port</name><value>@port.regions@</value></property>
  <property><name>hbase.regionserver.info.port</name><value>-1</value></property>
  <property><name>hbase.localcluster.assign.random.ports</name><value>false</value></property>
  <property><name>hbase.master.wait.on.regionservers.mintostart</name><value>1</value></property>
  <property><name>hbase.master.wait.on.regionservers.maxtostart</name><value>1</value></property>
  <!-- The default, asyncfs, breaks the lease renewer of this version of HDFS. -->
  <property><name>hbase.wal.provider</name><value>filesystem</value></property>
  <!-- HDFS and YARN share the heap. -->
  <property><name>hfile.block.cache.size</name><value>0.25</value></property>
  <property><name>hbase.master.start.timeout.localHBaseCluster</name><value>180000</value></property>

  <!-- Waits that suit a network, cut to suit one machine. -->
  <property><name>hbase.lease.recovery.first.timeout</name><value>1200</value></property>
  <property><name>hbase.lease.recovery.pause</name><value>200</value></property>
  <property><name>hbase.client.pause</name><value>20</value></property>
  <property><name>hbase.client.retries.number</name><value>40</value></property>
  <property><name>hbase.regionserver.msginterval</name><value>500</value></property>
  <property><name>hbase.procedure.remote.dispatcher.delay.msec</name><value>10</value></property>
  <property><name>hbase.assignment.dispatch.wait.msec</name><value>10</value></property>
</configuration>
