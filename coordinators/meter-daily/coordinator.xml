<?xml version="1.0" encoding="UTF-8"?>
<!--
  Runs meter-daily for each local day, once the day is over and its delivery has landed.
  It has no output-events, since Oozie deletes those before a rerun that may fail.
-->
<coordinator-app xmlns="uri:oozie:coordinator:0.5" xmlns:sla="uri:oozie:sla:0.2" name="meter-daily"
    frequency="${coord:days(1)}" start="${start}" end="${end}" timezone="${zone}">
  <parameters>
    <property><name>start</name><description>In UTC, a time in the local morning after the first day.</description></property>
    <property><name>end</name><description>In UTC, a time in the local evening after the last day.</description></property>
    <property><name>zone</name></property>
    <!-- 'meterflow deploy' writes the rest to coord-config-default.xml beside this file. -->
    <property><name>root</name></property>
    <property><name>release</name></property>
    <property><name>waitMinutes</name></property>
    <property><name>slaMinutes</name></property>
    <property><name>mailTo</name></property>
  </parameters>

  <controls>
    <!-- Oozie tells nobody of a timeout, so the input's logic ends the wait. -->
    <timeout>-1</timeout>
    <!-- One day at a time, the oldest that is ready first. -->
    <concurrency>1</concurrency>
    <execution>FIFO</execution>
    <!-- Days that wait count towards this, and at the default of 12 they would hold up the rest. -->
    <throttle>500</throttle>
  </controls>

  <datasets>
    <include>${release}/coordinators/datasets.xml</include>
  </datasets>

  <input-events>
    <data-in name="delivery" dataset="meter-landing">
      <!-- The minute that reads in UTC as the local clock did a day ago. -->
      <instance>${coord:current(-coord:tzOffset() - 1440)}</instance>
    </data-in>
  </input-events>

  <!-- If the delivery does not come, the workflow starts all the same, and mails that it is missing. -->
  <input-logic>
    <data-in name="awaited" dataset="delivery" min="0" wait="${waitMinutes}"/>
  </input-logic>

  <action>
    <workflow>
      <app-path>${release}/workflows/meter-daily</app-path>
      <configuration>
        <property><name>awaited</name><value>true</value></property>
        <property>
          <name>day</name>
          <!-- Shift to local time first: a day taken off before that is wrong once a year. -->
          <value>${coord:formatTime(coord:dateOffset(coord:dateTzOffset(coord:nominalTime(), zone), -1, 'DAY'), 'yyyy-MM-dd')}</value>
        </property>
        <property>
          <name>firstScheduledDay</name>
          <value>${coord:formatTime(coord:dateOffset(coord:dateTzOffset(start, zone), -1, 'DAY'), 'yyyy-MM-dd')}</value>
        </property>
      </configuration>
    </workflow>
    <sla:info>
      <sla:nominal-time>${coord:nominalTime()}</sla:nominal-time>
      <sla:should-end>${slaMinutes}</sla:should-end>
      <sla:alert-events>${mailTo eq 'none' ? '' : 'end_miss'}</sla:alert-events>
      <sla:alert-contact>${mailTo}</sla:alert-contact>
    </sla:info>
  </action>
</coordinator-app>
