<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.meterflow</groupId>
    <artifactId>meterflow</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>meterflow-runtime</artifactId>
  <description>Settings, running a job and publishing a folder</description>

  <dependencies>
    <dependency>
      <groupId>io.meterflow</groupId>
      <artifactId>meterflow-start</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- It also brings commons-configuration2. A copy of our own would clash with a cluster's. -->
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
      <version>0.10.2</version>
      <exclusions>
        <!-- Only measures the terminal's width; the bar has a fixed one. -->
        <exclusion>
          <groupId>org.jline</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- LocalRunnerLog listens to whichever of these two the program logs through. -->
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-core</artifactId>
      <version>${log4j.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>ch.qos.reload4j</groupId>
      <artifactId>reload4j</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <!-- The commented settings file is also the list of known settings. -->
      <resource>
        <directory>../../conf</directory>
        <targetPath>io/meterflow/runtime/settings</targetPath>
        <includes>
          <include>meterflow.properties</include>
        </includes>
      </resource>
      <resource>
        <directory>../../conf</directory>
        <targetPath>io/meterflow/runtime/job</targetPath>
        <includes>
          <include>hbase-java.options</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
