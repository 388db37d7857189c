package io.meterflow.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Nodes in one JVM, talking over real sockets. LoaderIT has processes and HDFS. */
@Timeout(30)
class LoaderTest {
  private static final String HOST = "127.0.0.1";
  private static final List<Node> NODES =
      List.of(new Node(0, HOST), new Node(1, HOST), new Node(2, HOST));
  private static final List<String> LINES =
      IntStream.range(0, 300).mapToObj(at -> "line " + at).toList();

  @FunctionalInterface
  private interface Program<T> {
    T run(Loader<LongWritable, Text> loader, int id) throws Exception;
  }

  @TempDir Path folder;
  private final ExecutorService pool = Executors.newCachedThreadPool();
  private final Collection<String> seen = new ConcurrentLinkedQueue<>();
  private int port;

  @BeforeEach
  void prepare() throws IOException {
    Files.write(folder.resolve("lines [1].txt"), LINES);
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
  }

  @AfterEach
  void endThreads() {
    pool.shutdownNow();
  }

  private LoaderConfig config(Path input) {
    Configuration conf = new Configuration();
    conf.setLong(FileInputFormat.SPLIT_MAXSIZE, 100);
    return new LoaderConfig(input.toString()).masterPort(port).hadoop(conf);
  }

  private <T> Future<T> node(int id, LoaderConfig config, Program<T> program) {
    return pool.submit(
        () -> {
          try (var loader = Loader.ofLines(id, NODES, config.threads(id + 1))) {
            loader.start();
            return program.run(loader, id);
          }
        });
  }

  /** The master comes last, so the workers must wait for it. */
  private <T> List<Future<T>> everyNode(Program<T> program) {
    return Stream.of(2, 1, 0).map(id -> node(id, config(folder), program)).toList();
  }

  private void collect(Records<LongWritable, Text> records, int localThread) {
    while (records.hasNext()) {
      assertThat(records.hasNext()).isTrue();
      seen.add(records.next().toString());
    }
    assertThat(records.hasNext()).isFalse();
  }

  private static void assertAllFail(List<? extends Future<?>> nodes, String... words) {
    for (Future<?> node : nodes) {
      assertThatThrownBy(node::get)
          .cause()
          .isInstanceOf(LoaderException.class)
          .hasMessageContainingAll(words);
    }
  }

  @Test
  void eachRunGivesEveryLineToOneThreadAndThePortServesTheNextLoader() throws Exception {
    for (int loaders = 1; loaders <= 2; loaders++) {
      seen.clear();
      for (Future<LoadReport> node :
          everyNode(
              (loader, id) -> {
                loader.run(this::collect);
                return loader.run(this::collect);
              })) {
        assertThat(node.get().records()).isEqualTo(LINES.size());
        assertThat(node.get().shares())
            .extracting(LoadReport.Share::threads)
            .containsExactly(1, 2, 3);
      }
      assertThat(seen)
          .containsExactlyInAnyOrderElementsOf(
              Stream.concat(LINES.stream(), LINES.stream()).toList());
    }
  }

  @Test
  void anExceptionInOneTaskEndsEveryNodeEvenOneThatIsAsleep() {
    RuntimeException thrown = new IllegalStateException("bad record");
    List<Future<LoadReport>> nodes =
        everyNode(
            (loader, id) ->
                loader.run(
                    (records, thread) -> {
                      if (id == 2 && thread == 1) {
                        throw thrown;
                      }
                      Thread.sleep(Long.MAX_VALUE);
                    }));
    assertAllFail(nodes, "node 2", "thread 1", "bad record");
    assertThatThrownBy(nodes.get(0)::get).hasRootCause(thrown);
  }

  @Test
  void recordsThatAreLeftUnreadFailTheRun() {
    assertAllFail(
        everyNode((loader, id) -> loader.run((records, thread) -> records.next())),
        "returned before the end");
    assertAllFail(
        everyNode((loader, id) -> loader.run((records, thread) -> {})), "blocks are unread");
  }

  @Test
  void aTaskCannotHideAnUnreadableFile() throws IOException {
    Files.writeString(folder.resolve("broken.gz"), "not gzip");
    Loader.Task<LongWritable, Text> careless =
        (records, thread) -> {
          try {
            collect(records, thread);
          } catch (UncheckedIOException swallowed) {
            seen.add(swallowed.getMessage());
          }
        };
    assertAllFail(everyNode((loader, id) -> loader.run(careless)), "cannot read", "broken.gz");
  }

  @Test
  void aNodeThatStopsEarlyEndsTheOthersRun() {
    assertAllFail(
        everyNode((loader, id) -> id == 0 ? null : loader.run(this::collect)).subList(0, 2),
        "node 0",
        "has stopped");
  }

  @Test
  void anAbsentMasterOrWorkerIsNamed() {
    Duration second = Duration.ofSeconds(1);
    assertAllFail(
        List.of(node(1, config(folder).joinTimeout(second), (loader, id) -> id)),
        "No master answered");
    assertAllFail(
        List.of(node(0, config(folder).joinTimeout(second), (loader, id) -> id)),
        "did not join",
        "node 1",
        "node 2");
  }

  @Test
  void nodesMustAgreeOnAnInputThatExists() {
    Program<LoadReport> load = (loader, id) -> loader.run(this::collect);
    assertAllFail(
        List.of(node(0, config(folder), load), node(1, config(folder.resolve("b")), load)),
        "disagree");
    assertAllFail(
        Stream.of(0, 1, 2).map(id -> node(id, config(folder.resolve("absent")), load)).toList(),
        "absent",
        "Check the path");
  }

  @Test
  void theMasterListensOnlyWhereToldAndOutlivesStrangers() throws Exception {
    CountDownLatch started = new CountDownLatch(NODES.size());
    CountDownLatch disturbed = new CountDownLatch(1);
    List<Future<LoadReport>> nodes =
        everyNode(
            (loader, id) -> {
              started.countDown();
              disturbed.await();
              return loader.run(this::collect);
            });
    started.await();
    assertThatThrownBy(() -> new Socket("127.0.0.2", port).close())
        .isInstanceOf(ConnectException.class);
    for (String noise : List.of("", "GET / HTTP/1.0\r\n\r\n", "hrpc\t\0\0\177 not a request")) {
      try (Socket stranger = new Socket(InetAddress.getLoopbackAddress(), port)) {
        stranger.getOutputStream().write(noise.getBytes(UTF_8));
      }
    }
    assertAllFail(List.of(node(1, config(folder), (loader, id) -> id)), "already node 1");
    disturbed.countDown();
    for (Future<LoadReport> node : nodes) {
      assertThat(node.get().records()).isEqualTo(LINES.size());
    }
  }

  @Test
  void aDeviceIsNotTakenForAnEmptyFile() throws Exception {
    try (var loader = Loader.ofLines(0, NODES.subList(0, 1), new LoaderConfig("/dev/null"))) {
      loader.start();
      assertThatThrownBy(() -> loader.run(this::collect)).hasMessageContaining("pipe or a device");
    }
  }

  @Test
  void oneNodeLoadsAnotherFormatFromAGlobOrAnOddName() throws Exception {
    for (String input : List.of("*.txt", "lines [1].txt")) {
      seen.clear();
      LoaderConfig config = config(folder.resolve(input));
      config.hadoop.set("mapreduce.input.keyvaluelinerecordreader.key.value.separator", " ");
      try (var loader = Loader.of(KeyValueTextInputFormat::new, 0, NODES.subList(0, 1), config)) {
        loader.start();
        loader.run(
            (records, thread) ->
                records.forEachRemaining(value -> seen.add(records.key() + " " + value)));
      }
      assertThat(seen).containsExactlyInAnyOrderElementsOf(LINES);
    }
  }

  private long linesIn(Path input) throws Exception {
    try (var loader = Loader.ofLines(0, NODES.subList(0, 1), config(input))) {
      loader.start();
      return loader.run(this::collect).records();
    }
  }

  @Test
  void whatHadoopWouldLeaveOutIsRefused() throws Exception {
    Files.createSymbolicLink(folder.resolve(".hidden"), folder.resolve("missing"));
    assertThat(linesIn(folder)).isEqualTo(LINES.size());

    Files.createSymbolicLink(folder.resolve("link.csv"), folder.resolve("missing"));
    Files.createFile(Path.of(URI.create(folder.toUri() + "M%E1laga.log")));
    assertThat(linesIn(folder.resolve("*.txt"))).isEqualTo(LINES.size());
    assertThatThrownBy(() -> linesIn(folder)).isInstanceOf(LoaderException.class);
    assertThatThrownBy(() -> linesIn(folder.resolve("*.csv"))).hasMessageContaining("is a link");
    assertThatThrownBy(() -> linesIn(folder.resolve("*.log"))).hasMessageContaining("not valid");
  }

  @Test
  void aFolderAboveAGlobIsText() throws Exception {
    Path odd = Files.createDirectory(folder.resolve("a,b [1] ${user.name}"));
    Files.write(odd.resolve("a.txt"), LINES);
    assertThat(linesIn(odd.resolve("*.txt"))).isEqualTo(LINES.size());
  }
}
