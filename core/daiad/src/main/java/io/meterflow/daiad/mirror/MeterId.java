package io.meterflow.daiad.mirror;

import io.meterflow.engine.Md5;

/** A meter as its cells need it. The timestamp lies above those of its stored cells. */
final class MeterId {
  final Md5 digest;
  final byte[] serial;
  final long timestamp;

  MeterId(Md5 digest, byte[] serial, long timestamp) {
    this.digest = digest;
    this.serial = serial;
    this.timestamp = timestamp;
  }

  /** Beats a stored cell even if its writer's clock ran ahead. */
  MeterId above(long written) {
    return written < timestamp ? this : new MeterId(digest, serial, written + 1);
  }
}
