package io.meterflow.recordfinder.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.recordfinder.job.Results;
import io.meterflow.recordfinder.spec.Json;
import io.meterflow.runtime.Background;
import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Posts results in WMArchive's body. Every attempt has the same id, so a server can tell a repeat.
 */
public final class Store {
  private static final int ATTEMPTS = 3;
  private static final long PAUSE_MILLIS = 500;
  private static final int REPLY_BYTES_SHOWN = 200;

  private record Failure(String cause, boolean mayPass) {}

  private final URI url;
  private final SSLContext tls;
  private final String id;
  private final Duration timeout;

  Store(URI url, SSLContext tls, String id, Duration timeout) {
    this.url = url;
    this.tls = tls;
    this.id = id;
    this.timeout = timeout;
  }

  /** Throws with the cause unless the server has accepted them. The body is a scratch file. */
  public void post(Results results, Duration elapsed, Path body)
      throws IOException, InterruptedException {
    FileSystem fs = body.getFileSystem(results.conf());
    try (OutputStream out = fs.create(body)) {
      writeBody(out, results, elapsed);
    }
    HttpClient client =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).sslContext(tls).build();
    HttpRequest request =
        HttpRequest.newBuilder(url)
            .header("Content-Type", "application/json")
            .header("Accept", "application/json")
            .POST(
                HttpRequest.BodyPublishers.fromPublisher(
                    HttpRequest.BodyPublishers.ofInputStream(
                        new Results(results.conf(), List.of(body))::open),
                    fs.getFileStatus(body).getLen()))
            .build();
    Optional<Failure> failure = attempt(client, request);
    for (int made = 1; failure.isPresent(); made++) {
      if (!failure.get().mayPass() || made == ATTEMPTS) {
        throw new IOException(
            failure.get().cause() + (made == 1 ? "" : ", after " + made + " attempts"));
      }
      Thread.sleep(PAUSE_MILLIS << (2 * (made - 1)));
      failure = attempt(client, request);
    }
  }

  private void writeBody(OutputStream out, Results results, Duration elapsed) throws IOException {
    out.write("{\"job\": {\"results\": ".getBytes(UTF_8));
    results.writeArray(out);
    out.write(
        ", \"ts\": %s, \"etime\": %s, \"wmaid\": %s, \"dtype\": \"job\"}}"
            .formatted(
                BigDecimal.valueOf(System.currentTimeMillis(), 3),
                BigDecimal.valueOf(elapsed.toMillis(), 3),
                Json.MAPPER.writeValueAsString(id))
            .getBytes(UTF_8));
  }

  private Optional<Failure> attempt(HttpClient client, HttpRequest request)
      throws InterruptedException {
    try {
      // The client's own time-out ends with the reply's headers.
      return Background.start(() -> send(client, request)).await(timeout);
    } catch (TimeoutException late) {
      return Optional.of(new Failure("no answer within " + timeout.toSeconds() + " s", true));
    } catch (SSLHandshakeException refused) {
      return Optional.of(
          new Failure(
              "the TLS handshake failed ("
                  + refused.getMessage()
                  + "); check --cacert, --cert and --ckey",
              false));
    } catch (IOException failed) {
      return Optional.of(new Failure("the connection failed (" + failed + ")", true));
    }
  }

  private static Optional<Failure> send(HttpClient client, HttpRequest request)
      throws IOException, InterruptedException {
    HttpResponse<InputStream> reply =
        client.send(request, HttpResponse.BodyHandlers.ofInputStream());
    int status = reply.statusCode();
    try (InputStream body = reply.body()) {
      if (status / 100 == 2) {
        return Optional.empty();
      }
      String text = new String(body.readNBytes(REPLY_BYTES_SHOWN), UTF_8).strip();
      return Optional.of(
          new Failure(
              "it answered " + status + (text.isEmpty() ? "" : " " + BadInputException.quote(text)),
              status >= 500 || status == 408 || status == 429));
    }
  }

  public String id() {
    return id;
  }

  /** The address without its query, which may hold a token. */
  @Override
  public String toString() {
    return url.getScheme() + "://" + url.getRawAuthority() + url.getRawPath();
  }
}
