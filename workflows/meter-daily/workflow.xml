<?xml version="1.0" encoding="UTF-8"?>
<!--
  Takes deliveries into HBase, aggregates, and publishes the export of each day from day to lastDay.
  A step that throws is retried. One that meets bad input exits with 2, and is not.
-->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="meter-daily">
  <parameters>
    <property><name>day</name><description>The first local day, as 2017-03-26.</description></property>
    <property><name>lastDay</name><value>${day}</value></property>
    <property><name>firstScheduledDay</name><value>${day}</value><description>Late deliveries from this day on get exports.</description></property>
    <property><name>restate</name><value>false</value><description>Whether today's members apply from the first day on.</description></property>
    <property><name>awaited</name><value>false</value><description>Whether a coordinator has waited for the day's delivery.</description></property>
    <!-- 'meterflow deploy' writes the rest to config-default.xml beside this file. -->
    <property><name>resourceManager</name></property>
    <property><name>nameNode</name></property>
    <property><name>root</name></property>
    <property><name>release</name></property>
    <property><name>retryMinutes</name></property>
    <property><name>mailTo</name><description>Addresses with commas between them, or none.</description></property>
    <property><name>oozie.credentials.skip</name><description>false on a cluster with Kerberos.</description></property>
  </parameters>

  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
    <configuration>
      <property><name>meterflow.run.workflow</name><value>${wf:name()}</value></property>
      <property><name>meterflow.run.id</name><value>${wf:id()}</value></property>
      <property><name>meterflow.run.root</name><value>${root}</value></property>
      <property><name>meterflow.run.release</name><value>${release}</value></property>
      <property><name>meterflow.run.day</name><value>${day}</value></property>
      <property><name>meterflow.run.last-day</name><value>${lastDay}</value></property>
      <property><name>meterflow.run.first-scheduled-day</name><value>${firstScheduledDay}</value></property>
      <property><name>meterflow.run.restate</name><value>${restate}</value></property>
      <property><name>meterflow.run.awaited</name><value>${awaited}</value></property>
    </configuration>
  </global>

  <credentials>
    <credential name="hbase" type="hbase"/>
  </credentials>

  <start to="check"/>

  <!-- Snapshots the member files, and reads and checks the deliveries. -->
  <action name="check" retry-max="3" retry-interval="${retryMinutes}">
    <java>
      <main-class>io.meterflow.pipeline.steps.Step</main-class>
      <arg>check</arg>
      <capture-output/>
    </java>
    <ok to="ingest"/>
    <error to="explain"/>
  </action>

  <!-- A branch that fails still joins, so that the other is not killed while it writes. -->
  <fork name="ingest">
    <path start="any-readings"/>
    <path start="any-forecasts"/>
  </fork>

  <decision name="any-readings">
    <switch>
      <case to="ingest-readings">${wf:actionData('check')['readings'] eq 'true'}</case>
      <default to="ingested"/>
    </switch>
  </decision>

  <action name="ingest-readings" cred="hbase" retry-max="3" retry-interval="${retryMinutes}">
    <java>
      <main-class>io.meterflow.pipeline.steps.Step</main-class>
      <arg>ingest-readings</arg>
    </java>
    <ok to="ingested"/>
    <error to="ingested"/>
  </action>

  <decision name="any-forecasts">
    <switch>
      <case to="ingest-forecasts">${wf:actionData('check')['forecasts'] eq 'true'}</case>
      <default to="ingested"/>
    </switch>
  </decision>

  <action name="ingest-forecasts" cred="hbase" retry-max="3" retry-interval="${retryMinutes}">
    <java>
      <main-class>io.meterflow.pipeline.steps.Step</main-class>
      <arg>ingest-forecasts</arg>
    </java>
    <ok to="ingested"/>
    <error to="ingested"/>
  </action>

  <join name="ingested" to="both-ingested"/>

  <decision name="both-ingested">
    <switch>
      <case to="aggregate">${empty wf:lastErrorNode()}</case>
      <default to="explain"/>
    </switch>
  </decision>

  <!-- Readings and then forecasts, since forecast errors need both. -->
  <action name="aggregate" cred="hbase" retry-max="3" retry-interval="${retryMinutes}">
    <java>
      <main-class>io.meterflow.pipeline.steps.Step</main-class>
      <arg>aggregate</arg>
    </java>
    <ok to="make-forecasts"/>
    <error to="explain"/>
  </action>

  <decision name="make-forecasts">
    <switch>
      <case to="forecast">${wf:actionData('check')['make-forecasts'] eq 'true'}</case>
      <default to="export"/>
    </switch>
  </decision>

  <!-- Makes, stores and aggregates the forecasts of the days for which none are delivered. -->
  <action name="forecast" cred="hbase" retry-max="3" retry-interval="${retryMinutes}">
    <java>
      <main-class>io.meterflow.pipeline.steps.Step</main-class>
      <arg>forecast</arg>
    </java>
    <ok to="export"/>
    <error to="explain"/>
  </action>

  <!-- Each day's folder gets its done-flag, _SUCCESS, last, and then replaces the earlier one whole. -->
  <action name="export" cred="hbase" retry-max="3" retry-interval="${retryMinutes}">
    <java>
      <main-class>io.meterflow.pipeline.steps.Step</main-class>
      <arg>export</arg>
      <capture-output/>
    </java>
    <ok to="any-incomplete"/>
    <error to="explain"/>
  </action>

  <decision name="any-incomplete">
    <switch>
      <case to="mail-incomplete">${mailTo ne 'none' and not empty wf:actionData('export')['incomplete']}</case>
      <default to="done"/>
    </switch>
  </decision>

  <!-- The results are published, so the run ends well even if the mail cannot be sent. -->
  <action name="mail-incomplete">
    <email xmlns="uri:oozie:email-action:0.2">
      <to>${mailTo}</to>
      <subject>Meterflow: ${wf:name()} is incomplete for ${day}</subject>
      <body>${wf:actionData('export')['incomplete']}

Deliveries: ${root}/landing
More: meterflow logs ${wf:name()} --job ${wf:id()}</body>
    </email>
    <ok to="done"/>
    <error to="done"/>
  </action>

  <!-- Every failure comes here. The message is encoded, so that users' text in it stays text. -->
  <action name="explain">
    <java>
      <main-class>io.meterflow.pipeline.steps.Step</main-class>
      <arg>explain</arg>
      <arg>${wf:lastErrorNode()}</arg>
      <arg>${urlEncode(firstNotNull(wf:errorMessage(wf:lastErrorNode()), 'Its launcher died. See its log in YARN.'))}</arg>
      <capture-output/>
    </java>
    <ok to="anyone-to-tell"/>
    <error to="anyone-to-tell"/>
  </action>

  <decision name="anyone-to-tell">
    <switch>
      <case to="mail">${mailTo ne 'none'}</case>
      <default to="failed"/>
    </switch>
  </decision>

  <action name="mail">
    <email xmlns="uri:oozie:email-action:0.2">
      <to>${mailTo}</to>
      <subject>Meterflow: ${wf:name()} failed for ${day}</subject>
      <body>${firstNotNull(wf:actionData('explain')['xml'], 'A step failed, and so did the step that records the cause.')}

Days: ${day} to ${lastDay}
More: meterflow logs ${wf:name()} --job ${wf:id()}</body>
    </email>
    <ok to="failed"/>
    <error to="failed"/>
  </action>

  <kill name="failed">
    <message>${firstNotNull(wf:actionData('explain')['message'], wf:errorMessage(wf:lastErrorNode()))}</message>
  </kill>

  <end name="done"/>
</workflow-app>
