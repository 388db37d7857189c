package io.meterflow.sandbox.server;

import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import javassist.CannotCompileException;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.NotFoundException;

/**
 * Keeps a JVM's servers off the network. No setting of Hadoop's stops the shuffle service and
 * application masters from listening on every interface.
 */
final class LoopbackOnly {
  private static final String SERVER_CHANNEL = "sun.nio.ch.ServerSocketChannelImpl";

  /** In Javassist's Java, $1 is the method's first argument: the address to bind. */
  private static final String KEEP_ONLY_THE_PORT =
      """
      if ($1 instanceof java.net.InetSocketAddress) {
        $1 = new java.net.InetSocketAddress("127.0.0.1", ((java.net.InetSocketAddress) $1).getPort());
      }
      """;

  private LoopbackOnly() {}

  static void install(Instrumentation jvm)
      throws NotFoundException,
          CannotCompileException,
          IOException,
          ClassNotFoundException,
          UnmodifiableClassException {
    CtClass channel = new ClassPool(true).get(SERVER_CHANNEL);
    channel.getDeclaredMethod("bind").insertBefore(KEEP_ONLY_THE_PORT);
    jvm.redefineClasses(new ClassDefinition(Class.forName(SERVER_CHANNEL), channel.toBytecode()));
  }
}
