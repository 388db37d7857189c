package io.meterflow.recordfinder.avro;

import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.BALOAD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V1_8;

import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes a {@link Skipper} as a class with a method for each record, array and map. A loop over the
 * schema would spend most of its time on mispredicted branches. No name or other text of the schema
 * goes into the class.
 */
final class SkipperCompiler {
  private static final String ENCODING = Type.getInternalName(Encoding.class);
  private static final String CLASS = Type.getInternalName(Skipper.class) + "Compiled";
  private static final String OBJECT = Type.getInternalName(Object.class);

  /** Each method takes the first four variables, and returns the position after its values. */
  private static final String SIGNATURE = "([BIII)I";

  private static final int BYTES = 0;
  private static final int AT = 1;
  private static final int END = 2;
  private static final int DEPTH = 3;
  private static final int ITEMS_LEFT = 4;

  /** Java does not optimise a very long method. */
  private static final int VALUES_PER_METHOD = 64;

  private static final int BRANCHES_IN_LINE = 4;
  private static final int BRANCHES_IN_ONE_BYTE = 64;

  /** Tasks in one process share a class, so that Java optimises it once. */
  private static final Map<ByteBuffer, Skipper> LOADED = new ConcurrentHashMap<>();

  private final ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
  private final IdentityHashMap<Schema, Integer> methodOfType = new IdentityHashMap<>();
  private final Set<Schema> emptyRecords = Collections.newSetFromMap(new IdentityHashMap<>());
  private int methods;
  private int nesting;

  private SkipperCompiler() {}

  static Skipper compile(List<Schema> schemas) {
    byte[] code = write(schemas);
    return LOADED.computeIfAbsent(ByteBuffer.wrap(code), absent -> instantiate(code));
  }

  /** Throws if a schema is too deep or too large. Only writing its class can tell the latter. */
  static void requireWithinLimits(Schema schema) {
    write(List.of(schema));
  }

  private static byte[] write(List<Schema> schemas) {
    try {
      return new SkipperCompiler().classFor(schemas);
    } catch (IndexOutOfBoundsException tooLargeForAClass) {
      throw new DamagedException("the schema has too many records, arrays or alternatives");
    }
  }

  private static Skipper instantiate(byte[] code) {
    try {
      Class<?> compiled = MethodHandles.lookup().defineHiddenClass(code, true).lookupClass();
      return compiled.asSubclass(Skipper.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("Cannot load a compiled skipper", impossible);
    }
  }

  private byte[] classFor(List<Schema> schemas) {
    out.visit(
        V1_8, ACC_PUBLIC, CLASS, null, OBJECT, new String[] {Type.getInternalName(Skipper.class)});
    method(
        out.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null),
        code -> {
          load(code, 0);
          code.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
          code.visitInsn(RETURN);
        });
    int first = define(methods++, code -> values(code, schemas));
    method(
        out.visitMethod(ACC_PUBLIC, "after", "([BII)I", null, null),
        code -> {
          // Here the skipper itself is the first variable.
          code.visitVarInsn(ALOAD, 1 + BYTES);
          load(code, 1 + AT, 1 + END);
          code.visitInsn(ICONST_0);
          code.visitMethodInsn(INVOKESTATIC, CLASS, "after" + first, SIGNATURE, false);
          code.visitInsn(IRETURN);
        });
    return out.toByteArray();
  }

  private void values(MethodVisitor code, List<Schema> schemas) {
    if (schemas.size() <= VALUES_PER_METHOD) {
      schemas.forEach(schema -> value(code, schema));
      return;
    }
    int half = schemas.size() / 2;
    Stream.of(schemas.subList(0, half), schemas.subList(half, schemas.size()))
        .forEach(part -> call(code, define(methods++, inner -> values(inner, part))));
  }

  private void value(MethodVisitor code, Schema schema) {
    switch (schema.getType()) {
      case NULL -> {}
      case INT, LONG, ENUM -> assign(code, AT, "afterNumber", BYTES, AT);
      case STRING, BYTES -> assign(code, AT, "afterSized", BYTES, AT, END);
      case BOOLEAN -> fixed(code, 1);
      case FLOAT -> fixed(code, Float.BYTES);
      case DOUBLE -> fixed(code, Double.BYTES);
      case FIXED -> fixed(code, schema.getFixedSize());
      case UNION -> {
        List<Schema> branches = schema.getTypes();
        if (branches.size() <= BRANCHES_IN_LINE) {
          union(code, branches);
        } else {
          call(code, define(methods++, inner -> union(inner, branches)));
        }
      }
      case RECORD, ARRAY, MAP -> {
        int number = methodFor(schema);
        if (!takesNoBytes(schema)) {
          call(code, number);
        }
      }
    }
  }

  private static void fixed(MethodVisitor code, int width) {
    load(code, AT, END);
    code.visitLdcInsn(width);
    code.visitMethodInsn(INVOKESTATIC, ENCODING, "afterFixed", "(III)I", false);
    code.visitVarInsn(ISTORE, AT);
  }

  private void union(MethodVisitor code, List<Schema> branches) {
    Label end = new Label();
    Label[] starts = branches.stream().map(branch -> new Label()).toArray(Label[]::new);
    Label unknown = new Label();
    load(code, BYTES, AT);
    if (starts.length <= BRANCHES_IN_ONE_BYTE) {
      code.visitInsn(BALOAD);
      code.visitIincInsn(AT, 1);
    } else {
      code.visitMethodInsn(INVOKESTATIC, ENCODING, "doubledAt", "([BI)I", false);
      assign(code, AT, "afterSmallNumber", BYTES, AT);
    }
    code.visitLookupSwitchInsn(
        unknown, IntStream.range(0, starts.length).map(branch -> 2 * branch).toArray(), starts);
    for (int branch = 0; branch < starts.length; branch++) {
      code.visitLabel(starts[branch]);
      value(code, branches.get(branch));
      code.visitJumpInsn(GOTO, end);
    }
    code.visitLabel(unknown);
    code.visitMethodInsn(
        INVOKESTATIC,
        ENCODING,
        "noSuchChoice",
        Type.getMethodDescriptor(Type.getType(DamagedException.class)),
        false);
    code.visitInsn(ATHROW);
    code.visitLabel(end);
  }

  private int methodFor(Schema nested) {
    Integer known = methodOfType.get(nested);
    if (known != null) {
      return known;
    }
    // It has its number before its body, since a record may contain itself.
    int number = methods++;
    methodOfType.put(nested, number);
    nesting = Encoding.deeper(nesting);
    define(number, code -> contents(code, nested));
    nesting--;
    if (nested.getType() == Schema.Type.RECORD
        && nested.getFields().stream().allMatch(field -> takesNoBytes(field.schema()))) {
      emptyRecords.add(nested);
    }
    return number;
  }

  /** Records that each hold two of the next could take for ever, without reading a byte. */
  private boolean takesNoBytes(Schema schema) {
    return switch (schema.getType()) {
      case NULL -> true;
      case FIXED -> schema.getFixedSize() == 0;
      default -> emptyRecords.contains(schema);
    };
  }

  private void contents(MethodVisitor code, Schema nested) {
    assign(code, DEPTH, "deeper", DEPTH);
    switch (nested.getType()) {
      case ARRAY -> items(code, List.of(nested.getElementType()));
      case MAP -> items(code, List.of(Schema.create(Schema.Type.STRING), nested.getValueType()));
      default -> values(code, nested.getFields().stream().map(Schema.Field::schema).toList());
    }
  }

  /** Items come in counted stretches, and the last stretch is empty. */
  private void items(MethodVisitor code, List<Schema> item) {
    Label stretch = new Label();
    Label next = new Label();
    Label end = new Label();
    code.visitLabel(stretch);
    assign(code, ITEMS_LEFT, "itemsAt", BYTES, AT, END);
    assign(code, AT, "afterItemCount", BYTES, AT);
    code.visitVarInsn(ILOAD, ITEMS_LEFT);
    code.visitJumpInsn(IFEQ, end);
    code.visitLabel(next);
    values(code, item);
    code.visitIincInsn(ITEMS_LEFT, -1);
    code.visitVarInsn(ILOAD, ITEMS_LEFT);
    code.visitJumpInsn(IFNE, next);
    code.visitJumpInsn(GOTO, stretch);
    code.visitLabel(end);
  }

  /** Sets a variable to what a function of {@link Encoding} makes of others. */
  private static void assign(MethodVisitor code, int target, String function, int... arguments) {
    load(code, arguments);
    String types =
        IntStream.of(arguments).mapToObj(each -> each == BYTES ? "[B" : "I").collect(joining());
    code.visitMethodInsn(INVOKESTATIC, ENCODING, function, "(" + types + ")I", false);
    code.visitVarInsn(ISTORE, target);
  }

  private static void call(MethodVisitor code, int number) {
    load(code, BYTES, AT, END, DEPTH);
    code.visitMethodInsn(INVOKESTATIC, CLASS, "after" + number, SIGNATURE, false);
    code.visitVarInsn(ISTORE, AT);
  }

  private static void load(MethodVisitor code, int... variables) {
    for (int variable : variables) {
      code.visitVarInsn(variable == BYTES ? ALOAD : ILOAD, variable);
    }
  }

  private int define(int number, Consumer<MethodVisitor> body) {
    method(
        out.visitMethod(ACC_STATIC, "after" + number, SIGNATURE, null, null),
        body.andThen(
            code -> {
              load(code, AT);
              code.visitInsn(IRETURN);
            }));
    return number;
  }

  private static void method(MethodVisitor code, Consumer<MethodVisitor> body) {
    code.visitCode();
    body.accept(code);
    code.visitMaxs(0, 0);
    code.visitEnd();
  }
}
