package io.meterflow.sandbox;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A block of free ports, handed out by name. */
final class Ports {
  // Below the ports that systems give to outgoing connections.
  private static final int LOWEST = 12_000;
  private static final int BLOCKS = 1_000;
  private static final int BLOCK_SIZE = 20;

  private final int first;
  private final Map<String, Integer> named = new HashMap<>();

  private Ports(int first) {
    this.first = first;
  }

  /** The same seed gives the same block while it is free, so addresses outlast a restart. */
  static Ports free(long seed) throws IOException {
    return new Ports(
        new SplittableRandom(seed)
            .ints(BLOCKS, 0, BLOCKS)
            .map(block -> LOWEST + block * BLOCK_SIZE)
            .filter(first -> IntStream.range(first, first + BLOCK_SIZE).allMatch(Ports::isFree))
            .findFirst()
            .orElseThrow(
                () -> new IOException("Cannot find free ports on the loopback interface")));
  }

  int of(String name) {
    int port = named.computeIfAbsent(name, unused -> first + named.size());
    Objects.checkIndex(port - first, BLOCK_SIZE);
    return port;
  }

  private static boolean isFree(int port) {
    try (ServerSocket trial = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return trial.isBound();
    } catch (IOException taken) {
      return false;
    }
  }
}
