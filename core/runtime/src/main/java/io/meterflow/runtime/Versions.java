package io.meterflow.runtime;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.util.VersionInfo;

/** Refuses the versions that docs/versions.md does not list, and explains what others cause. */
public final class Versions {
  private static final Pattern NUMBER = Pattern.compile("(\\d{1,9})\\.(\\d{1,9})\\.(\\d{1,9})");

  /** From this Java on, only a security manager lets older Hadoops find the current user. */
  private static final int JAVA_WITHOUT_SUBJECTS = 23;

  private static final Pattern LINKAGE =
      Pattern.compile(
          "java\\.lang\\.(NoSuchMethod|NoSuchField|AbstractMethod|IncompatibleClassChange|IllegalAccess|Verify)Error|java\\.lang\\.NoClassDefFoundError:"
              + " (?!Could not init)");

  private Versions() {}

  /** Throws if the Hadoop on the class path is not supported, or not on this Java. */
  public static void requireHadoop() {
    requireHadoop(
        VersionInfo.getVersion(),
        Runtime.version().feature(),
        System.getProperty("java.security.manager") != null);
  }

  static void requireHadoop(String hadoop, int java, boolean securityManager) {
    if (isBefore(hadoop, 3, 3, 0) || isFrom(hadoop, 4, 0, 0)) {
      throw new BadInputException(
          "Hadoop "
              + hadoop
              + " is not supported. Meterflow runs on Hadoop 3.3 to 3.5. See docs/versions.md.");
    }
    if (java >= JAVA_WITHOUT_SUBJECTS && !securityManager && isBefore(hadoop, 3, 4, 3)) {
      throw new BadInputException(
          "Hadoop "
              + hadoop
              + " does not run on Java "
              + java
              + ". Set JAVA_HOME to Java 17 or 21.");
    }
  }

  /** Throws if the class path has a client of HBase that is not supported. */
  public static void checkHBase() {
    try {
      requireHBase(
          (String)
              Class.forName("org.apache.hadoop.hbase.util.VersionInfo")
                  .getMethod("getVersion")
                  .invoke(null));
    } catch (ReflectiveOperationException absent) {
      // Work that needs the client fails at its first class, which explain() puts in words.
    }
  }

  static void requireHBase(String hbase) {
    if (isBefore(hbase, 2, 4, 0) || isFrom(hbase, 3, 0, 0)) {
      throw new BadInputException(
          "HBase's client "
              + hbase
              + " is not supported. Meterflow runs with HBase 2.4 to 2.6. See docs/versions.md.");
    }
  }

  private static boolean isBefore(String version, int... other) {
    return parts(version).filter(parts -> Arrays.compare(parts, other) < 0).isPresent();
  }

  private static boolean isFrom(String version, int... other) {
    return parts(version).isPresent() && !isBefore(version, other);
  }

  /** Empty for a build that does not know its version. Vendors add numbers of their own. */
  private static Optional<int[]> parts(String version) {
    Matcher number = NUMBER.matcher(version);
    return number.lookingAt()
        ? Optional.of(
            IntStream.rangeClosed(1, 3).map(part -> Integer.parseInt(number.group(part))).toArray())
        : Optional.empty();
  }

  /**
   * The message for a failure that comes from the wrong Java or the wrong jars, so that trying
   * again would not help. It takes text, since the failure may have happened in a task or a
   * launcher.
   */
  public static Optional<String> explain(String cause) {
    if (cause.contains("compiled by a more recent version of the Java Runtime")) {
      return Optional.of(
          "The cluster runs Meterflow on a Java that is too old. It needs Java 17 or later;"
              + " docs/versions.md says how to choose one. The cause was: "
              + cause);
    }
    if (cause.matches("Setting a (Security Manager|system-wide Policy object) is not supported")) {
      return Optional.of(
          "Oozie's launcher does not run on Java 24 or later. Deploy with"
              + " oozie.launcher.env=JAVA_HOME=FOLDER, where FOLDER holds Java 17 or 21.");
    }
    if (cause.matches("java\\.lang\\.NoClassDefFoundError: org/apache/hadoop/hbase/.*")
        && Versions.class.getResource("/org/apache/hadoop/hbase/mapreduce/TableMapper.class")
            == null) {
      return Optional.of(
          "HBase's client is not on the class path. Under 'hadoop jar', add its jars and the"
              + " folder of hbase-site.xml to HADOOP_CLASSPATH.");
    }
    return Optional.of(cause)
        .filter(LINKAGE.asPredicate())
        .map(
            error ->
                "A library is missing, or has a version that Meterflow cannot use. Compare the"
                    + " cluster's Hadoop and HBase with docs/versions.md, and look for other"
                    + " versions of their jars on the class path. The cause was: "
                    + error);
  }
}
