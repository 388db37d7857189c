<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.meterflow</groupId>
    <artifactId>meterflow</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>meterflow-engine</artifactId>
  <description>What ingest and aggregation work out, with no table or job</description>

  <dependencies>
    <dependency>
      <groupId>io.meterflow</groupId>
      <artifactId>meterflow-meters</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.meterflow</groupId>
      <artifactId>meterflow-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
    </dependency>
  </dependencies>
</project>
