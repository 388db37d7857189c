package io.meterflow.sandbox.server;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import javassist.CannotCompileException;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.expr.ExprEditor;
import javassist.expr.MethodCall;
import org.jspecify.annotations.Nullable;

/**
 * Lets the shuffle run under Kerberos without Hadoop's native library, which Maven does not have.
 * Hadoop wants it to check who owns a local file. In the sandbox, one user owns them all.
 */
final class NoNativeLibrary implements ClassFileTransformer {
  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      ProtectionDomain domain,
      byte[] code) {
    if (!"org/apache/hadoop/io/SecureIOUtils".equals(name)) {
      return null;
    }
    try {
      CtClass files = new ClassPool(true).makeClass(new ByteArrayInputStream(code));
      files.instrument(
          new ExprEditor() {
            @Override
            public void edit(MethodCall call) throws CannotCompileException {
              if (call.getMethodName().equals("isSecurityEnabled")) {
                // In Javassist's Java, $_ is the call's result.
                call.replace("$_ = false;");
              }
            }
          });
      return files.toBytecode();
    } catch (IOException | CannotCompileException failed) {
      throw new IllegalStateException(failed);
    }
  }
}
