package io.meterflow.recordfinder.scripts;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Nearest;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;

/** Finds the script that --script names. */
public final class Scripts {
  private static final int MAX_BYTES = 64 << 20;
  private static final Pattern IN_JAR = Pattern.compile("(.+\\.jar)(?::([^:/]*))?");

  private Scripts() {}

  public static Finder find(String name, SmallFiles files) throws IOException {
    Optional<BuiltIn> builtIn = BuiltIn.named(name);
    if (builtIn.isPresent()) {
      return builtIn.get();
    }
    if (name.endsWith(".java")) {
      return SourceScript.compile(
          name.substring(name.lastIndexOf('/') + 1), files.read("script", name, MAX_BYTES));
    }
    Matcher inJar = IN_JAR.matcher(name);
    if (inJar.matches()) {
      if (inJar.group(2) == null) {
        throw new BadInputException(
            "Name the class after the jar, as in --script " + name + ":com.example.MyScript.");
      }
      String jar = inJar.group(1);
      return new UserScript(inJar.group(2), unzip(jar, files.read("script", jar, MAX_BYTES)));
    }
    ClassLoader classPath = Thread.currentThread().getContextClassLoader();
    if (classPath.getResource(name.replace('.', '/') + ".class") != null) {
      return new UserScript(name, Map.of());
    }
    throw new BadInputException(
        "There is no script "
            + BadInputException.quote(name)
            + "."
            + Nearest.suggest(name, Stream.of(BuiltIn.values()).map(BuiltIn::toString).toList())
            + " A script of your own is given as FILE.java or FILE.jar:CLASS.");
  }

  private static Map<String, byte[]> unzip(String name, byte[] jar) throws IOException {
    Map<String, byte[]> files = new HashMap<>();
    int room = MAX_BYTES;
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(jar))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        byte[] content = in.readNBytes(room + 1);
        room -= content.length;
        if (room < 0) {
          throw new BadInputException(
              "The script " + name + " unpacks to more than " + (MAX_BYTES >> 20) + " MiB.");
        }
        files.put(entry.getName(), content);
      }
    } catch (ZipException | EOFException damaged) {
      throw new BadInputException(
          "The script " + name + " is a damaged jar: " + damaged.getMessage(), damaged);
    }
    return files;
  }
}
