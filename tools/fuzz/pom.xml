<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.meterflow</groupId>
    <artifactId>meterflow</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>meterflow-fuzz</artifactId>
  <description>Fuzz tests of the parsers</description>

  <properties>
    <fuzzing>false</fuzzing>
    <fuzz.seconds>60</fuzz.seconds>
    <fuzz.patience>10m</fuzz.patience>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.meterflow</groupId>
      <artifactId>meterflow-readings</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.meterflow</groupId>
      <artifactId>meterflow-phasor</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.meterflow</groupId>
      <artifactId>meterflow-plug-outliers</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.meterflow</groupId>
      <artifactId>meterflow-record-finder</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The record finder's jar renames Avro's classes. Tests compiled by `mvn verify` would not link in `mvn test`. -->
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <id>compile-tests-afresh</id>
            <phase>initialize</phase>
            <goals>
              <goal>clean</goal>
            </goals>
            <configuration>
              <excludeDefaultDirectories>true</excludeDefaultDirectories>
              <filesets>
                <fileset>
                  <directory>${project.build.testOutputDirectory}</directory>
                </fileset>
              </filesets>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- In a small heap, an input that makes a parser take much memory is a finding. -->
          <!-- Jazzer extends the boot class path, with which Java cannot share classes. -->
          <argLine>-Xmx512m -Xshare:off -XX:+UseParallelGC -XX:TieredStopAtLevel=1</argLine>
          <systemPropertyVariables>
            <!-- A replay needs no instrumentation, which takes seconds. -->
            <jazzer.hooks>${fuzzing}</jazzer.hooks>
            <jazzer.instrument>io.meterflow.**</jazzer.instrument>
            <jazzer.max_duration>${fuzz.seconds}s</jazzer.max_duration>
            <!-- Jazzer holds each input to this time. JUnit would hold the whole run to it. -->
            <junit.jupiter.execution.timeout.mode>disabled</junit.jupiter.execution.timeout.mode>
            <junit.jupiter.execution.timeout.testtemplate.method.default>${fuzz.patience}</junit.jupiter.execution.timeout.testtemplate.method.default>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>fuzzing</id>
      <activation>
        <property>
          <name>env.JAZZER_FUZZ</name>
        </property>
      </activation>
      <properties>
        <fuzzing>true</fuzzing>
        <!-- Jazzer fuzzes one test in each JVM. -->
        <reuseForks>false</reuseForks>
        <fuzz.patience>20s</fuzz.patience>
      </properties>
    </profile>
  </profiles>
</project>
