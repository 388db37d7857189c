package io.meterflow.runtime.command;

/** How far one activity has come. */
@FunctionalInterface
public interface Progress extends AutoCloseable {
  void update(double fraction);

  @Override
  default void close() {}
}
