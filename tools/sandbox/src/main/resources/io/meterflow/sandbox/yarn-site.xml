<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>yarn.resourcemanager.hostname</name><value>127.0.0.1</value></property>
  <property><name>yarn.resourcemanager.address</name><value>127.0.0.1:@port.yarn@</value></property>
  <property><name>yarn.resourcemanager.scheduler.address</name><value>127.0.0.1:@port.scheduler@</value></property>
  <property><name>yarn.resourcemanager.resource-tracker.address</name><value>127.0.0.1:@port.tracker@</value></property>
  <property><name>yarn.resourcemanager.admin.address</name><value>127.0.0.1:@port.yarn-admin@</value></property>
  <property><name>yarn.resourcemanager.webapp.address</name><value>127.0.0.1:@port.yarn-web@</value></property>
  <property><name>yarn.nodemanager.hostname</name><value>127.0.0.1</value></property>
  <property><name>yarn.nodemanager.address</name><value>127.0.0.1:@port.node@</value></property>
  <property><name>yarn.nodemanager.localizer.address</name><value>127.0.0.1:@port.localizer@</value></property>
  <property><name>yarn.nodemanager.webapp.address</name><value>127.0.0.1:@port.node-web@</value></property>
  <property><name>yarn.nodemanager.local-dirs</name><value>@home@/tmp/yarn</value></property>
  <property><name>yarn.nodemanager.log-dirs</name><value>@home@/logs/containers</value></property>
  <!-- By default, all sandboxes of one user would write the same file in /tmp as they start. -->
  <property><name>yarn.node-attribute.fs-store.root-dir</name><value>file://@home@/tmp/node-attributes</value></property>
  <property><name>yarn.nodemanager.aux-services</name><value>mapreduce_shuffle</value></property>
  <property><name>yarn.application.classpath</name><value>@home@/conf/hadoop,@home@/lib/*</value></property>

  <property><name>yarn.nodemanager.resource.memory-mb</name><value>@yarn-memory@</value></property>
  <property><name>yarn.scheduler.minimum-allocation-mb</name><value>256</value></property>
  <property><name>yarn.scheduler.maximum-allocation-mb</name><value>@yarn-memory@</value></property>
  <property><name>yarn.nodemanager.vmem-check-enabled</name><value>false</value></property>
  <property><name>yarn.nodemanager.pmem-check-enabled</name><value>false</value></property>
  <!-- By default, YARN runs nothing on a disk that is 90% full. -->
  <property><name>yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage</name><value>100</value></property>

  <!-- Waits that suit a network, cut to suit one machine. -->
  <property><name>yarn.resourcemanager.nodemanagers.heartbeat-interval-ms</name><value>100</value></property>
  <property><name>yarn.client.application-client-protocol.poll-interval-ms</name><value>50</value></property>
  <property><name>yarn.resourcemanager.connect.max-wait.ms</name><value>2000</value></property>
  <property><name>yarn.resourcemanager.connect.retry-interval.ms</name><value>500</value></property>
</configuration>
