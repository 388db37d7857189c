<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.meterflow</groupId>
    <artifactId>meterflow</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>meterflow-start</artifactId>
  <description>The main class of the job jars, which an old Java can still load</description>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
  </properties>
</project>
