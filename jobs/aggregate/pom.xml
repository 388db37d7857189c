<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.meterflow</groupId>
    <artifactId>meterflow</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>meterflow-aggregate</artifactId>
  <description>Totals and rankings per group of meters</description>

  <properties>
    <job-jar.main>io.meterflow.aggregate.AggregateCommand</job-jar.main>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.meterflow</groupId>
      <artifactId>meterflow-readings</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.meterflow</groupId>
      <artifactId>meterflow-fleet</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.meterflow</groupId>
      <artifactId>meterflow-results</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.meterflow</groupId>
      <artifactId>meterflow-daiad</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hbase</groupId>
      <artifactId>hbase-mapreduce</artifactId>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Its tests take longest, and the integration tests wait for them. -->
          <forkCount>2</forkCount>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
