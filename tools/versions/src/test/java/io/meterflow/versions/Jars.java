package io.meterflow.versions;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** The JDK and some jars, whose classes are read and never run. The first jar with a class wins. */
final class Jars implements AutoCloseable {
  /** A class that another class names, or with a name and a descriptor one of its members. */
  record Use(String type, String name, String descriptor) {
    @Override
    public String toString() {
      return name.isEmpty() ? type : type + "." + name + " " + descriptor;
    }
  }

  // The kinds of entry in a class's constant pool.
  private static final int CLASS = 7;
  private static final int FIELD = 9;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;

  private final URLClassLoader loader;
  private final Map<String, Optional<ClassNode>> classes = new HashMap<>();

  Jars(List<Path> jars) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars) {
      urls.add(jar.toUri().toURL());
    }
    loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  private Optional<ClassReader> read(String type) {
    try (InputStream in = loader.getResourceAsStream(type + ".class")) {
      return in == null ? Optional.empty() : Optional.of(new ClassReader(in));
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  Optional<ClassNode> find(String type) {
    return classes.computeIfAbsent(
        type,
        unread ->
            read(type)
                .map(
                    file -> {
                      ClassNode node = new ClassNode();
                      file.accept(node, ClassReader.SKIP_CODE);
                      return node;
                    }));
  }

  /** All that a class names. An array stands for the class of its elements. */
  List<Use> usesOf(String type) {
    ClassReader file = read(type).orElseThrow();
    char[] buffer = new char[file.getMaxStringLength()];
    List<Use> uses = new ArrayList<>();
    for (int item = 1; item < file.getItemCount(); item++) {
      int at = file.getItem(item);
      switch (at == 0 ? 0 : file.readByte(at - 1)) {
        case CLASS ->
            uses.add(new Use(file.readUTF8(at, buffer).replaceAll("^\\[+L|;$", ""), "", ""));
        case FIELD, METHOD, INTERFACE_METHOD -> {
          int member = file.getItem(file.readUnsignedShort(at + 2));
          uses.add(
              new Use(
                  file.readClass(at, buffer),
                  file.readUTF8(member, buffer),
                  file.readUTF8(member + 2, buffer)));
        }
        default -> {}
      }
    }
    // Java makes the members of these for each call.
    uses.removeIf(use -> use.type().matches("\\[.*|java/lang/invoke/(Method|Var)Handle"));
    return uses;
  }

  /** Whether a use by that class would link. A member of another package must be visible. */
  boolean resolves(Use use, String user) {
    if (use.name().isEmpty()) {
      return find(use.type()).isPresent();
    }
    return (use.name().equals("<init>") ? find(use.type()).stream() : ancestry(use.type()))
        .anyMatch(
            owner ->
                Stream.concat(
                        owner.methods.stream()
                            .filter(
                                method ->
                                    use.name().equals(method.name)
                                        && use.descriptor().equals(method.desc))
                            .map(method -> method.access),
                        owner.fields.stream()
                            .filter(
                                field ->
                                    use.name().equals(field.name)
                                        && use.descriptor().equals(field.desc))
                            .map(field -> field.access))
                    .anyMatch(
                        access ->
                            (access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) != 0
                                || packageOf(owner.name).equals(packageOf(user))));
  }

  /** The abstract methods that a class inherits and must have, but has not. */
  List<Use> unimplementedIn(String type) {
    if ((find(type).orElseThrow().access & Opcodes.ACC_ABSTRACT) != 0) {
      return List.of();
    }
    Map<String, Use> open = new HashMap<>();
    List<String> done = new ArrayList<>();
    ancestry(type)
        .forEach(
            owner ->
                owner.methods.forEach(
                    method -> {
                      if ((method.access & Opcodes.ACC_ABSTRACT) != 0) {
                        open.put(
                            method.name + method.desc,
                            new Use(owner.name, method.name, method.desc));
                      } else {
                        done.add(method.name + method.desc);
                      }
                    }));
    done.forEach(open::remove);
    return List.copyOf(open.values());
  }

  private Stream<ClassNode> ancestry(String type) {
    return find(type).stream()
        .flatMap(
            node ->
                Stream.concat(
                    Stream.of(node),
                    Stream.concat(Stream.ofNullable(node.superName), node.interfaces.stream())
                        .flatMap(this::ancestry)));
  }

  private static String packageOf(String type) {
    return type.substring(0, type.lastIndexOf('/') + 1);
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }
}
