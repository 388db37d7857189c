package io.meterflow.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VersionsTest {
  @ParameterizedTest
  @ValueSource(strings = {"3.3.0", "3.3.6-amzn-2", "3.4.1.7.3.2.0-12", "3.10.0", "Unknown"})
  void takesHadoop(String version) {
    assertThatCode(() -> Versions.requireHadoop(version, 21, false)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.10.2", "3.1.1.7.1.9.0-387", "3.2.4", "4.0.0-SNAPSHOT"})
  void refusesHadoop(String version) {
    assertThatThrownBy(() -> Versions.requireHadoop(version, 17, false))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("Hadoop " + version + " is not supported");
  }

  @Test
  void onlyANewHadoopRunsOnANewJava() {
    Versions.requireHadoop("3.4.3", 25, false);
    Versions.requireHadoop("3.3.6", 23, true);
    assertThatThrownBy(() -> Versions.requireHadoop("3.4.1", 25, false))
        .hasMessageStartingWith("Hadoop 3.4.1 does not run on Java 25");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.7.2", "2.2.3.7.1.7.0-551", "3.0.0-beta-1"})
  void refusesHBase(String version) {
    Versions.requireHBase("2.4.0");
    Versions.requireHBase("2.6.1-hadoop3");
    assertThatThrownBy(() -> Versions.requireHBase(version))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("HBase's client " + version + " is not supported");
  }

  @Test
  void explainsOnlyWhatAnotherTryWouldNotMend() {
    assertThat(
            Versions.explain(
                    Causes.inTrace("Error: java.lang.NoSuchMethodError: 'void a.B.c()'\n\tat d"))
                .orElseThrow())
        .contains("docs/versions.md", "a.B.c()");
    assertThat(
            Versions.explain("a/B has been compiled by a more recent version of the Java Runtime")
                .orElseThrow())
        .contains("Java 17 or later");
    assertThat(
            Versions.explain("java.lang.NoClassDefFoundError: org/apache/hadoop/hbase/TableName")
                .orElseThrow())
        .contains("HADOOP_CLASSPATH");
    assertThat(Versions.explain("java.lang.NoClassDefFoundError: Could not initialize class a.B"))
        .isEmpty();
    assertThat(
            Versions.explain("Setting a system-wide Policy object is not supported").orElseThrow())
        .contains("Java 24 or later", "oozie.launcher.env");
    assertThat(Versions.explain("Connection refused")).isEmpty();
  }
}
