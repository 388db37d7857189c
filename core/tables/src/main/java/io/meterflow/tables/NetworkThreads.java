package io.meterflow.tables;

import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.ipc.NettyRpcClientConfigHelper;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hbase.thirdparty.io.netty.channel.EventLoopGroup;
import org.apache.hbase.thirdparty.io.netty.channel.nio.NioEventLoopGroup;
import org.apache.hbase.thirdparty.io.netty.channel.socket.nio.NioSocketChannel;
import org.apache.hbase.thirdparty.io.netty.util.concurrent.DefaultThreadFactory;

/**
 * The threads of this process's connections to HBase. HBase never ends its own, and Java waits 0.3
 * s at exit for a thread that sits on a socket.
 */
final class NetworkThreads {
  private static final int LAST_HOOK = 0;
  private static final EventLoopGroup THREADS =
      new NioEventLoopGroup(0, new DefaultThreadFactory("meterflow-hbase", /* daemon= */ true));

  static {
    ShutdownHookManager.get()
        .addShutdownHook(
            () ->
                THREADS
                    .shutdownGracefully(0, 0, TimeUnit.SECONDS)
                    .awaitUninterruptibly(1, TimeUnit.SECONDS),
            LAST_HOOK);
  }

  private NetworkThreads() {}

  static void useFor(Configuration conf) {
    NettyRpcClientConfigHelper.setEventLoopConfig(conf, THREADS, NioSocketChannel.class);
  }
}
