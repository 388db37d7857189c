package io.meterflow.start;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URLClassLoader;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * The main class of every job jar. It refuses a Java that is too old for the job's own main class,
 * which the jar's manifest names as Start-Class.
 */
public final class Start {
  private static final int OLDEST_JAVA = 17;
  private static final int BAD_INPUT = 2;

  private Start() {}

  public static void main(String[] arguments) throws Throwable {
    // Java 8 calls itself 1.8.
    String java = System.getProperty("java.specification.version").replaceFirst("^1\\.", "");
    if (Integer.parseInt(java) < OLDEST_JAVA) {
      System.err.printf(
          "Error: Java %s is too old. Meterflow needs Java %d or later. Set JAVA_HOME to one, also"
              + " in hadoop-env.sh if that sets it.%n",
          java, OLDEST_JAVA);
      System.exit(BAD_INPUT);
    }
    ClassLoader jar = Thread.currentThread().getContextClassLoader();
    try {
      jar.loadClass(startClass(jar))
          .getMethod("main", String[].class)
          .invoke(null, (Object) arguments);
    } catch (InvocationTargetException failed) {
      refuseIfUnlinked(failed.getTargetException());
      throw failed.getTargetException();
    } catch (LinkageError failed) {
      refuseIfUnlinked(failed);
      throw failed;
    }
  }

  /** A command explains such a failure itself, unless it cannot even be loaded. */
  private static void refuseIfUnlinked(Throwable failure) {
    if (failure instanceof NoClassDefFoundError
        || failure instanceof IncompatibleClassChangeError) {
      System.err.println(
          "Error: A library is missing, or has a version that Meterflow cannot use. Compare the"
              + " cluster's Hadoop and HBase with docs/versions.md. The cause was: "
              + failure);
      System.exit(BAD_INPUT);
    }
  }

  /** Hadoop makes a loader for the jar that it runs. That loader's parent has other manifests. */
  private static String startClass(ClassLoader jar) throws IOException {
    if (!(jar instanceof URLClassLoader)) {
      throw new IOException("Run this jar with 'hadoop jar'.");
    }
    try (InputStream in = ((URLClassLoader) jar).findResource(JarFile.MANIFEST_NAME).openStream()) {
      return new Manifest(in).getMainAttributes().getValue("Start-Class");
    }
  }
}
