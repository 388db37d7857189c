package io.meterflow.operations.oozie;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.cluster.Cluster;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.net.HttpURLConnection;
import java.net.URL;
import java.security.PrivilegedExceptionAction;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.client.Authenticator;
import org.apache.hadoop.security.authentication.client.KerberosAuthenticator;
import org.apache.hadoop.security.authentication.client.PseudoAuthenticator;
import org.apache.oozie.client.AuthOozieClient;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.OozieClientException;

/** A connection to Oozie, whose failures are those of any other command. */
public final class Oozie {
  private static final int ANSWER_MILLIS = 120_000;

  /** A request. */
  @FunctionalInterface
  public interface Call<T> {
    T on(OozieClient client) throws OozieClientException;
  }

  /** A request that has no answer. */
  @FunctionalInterface
  public interface Order {
    void on(OozieClient client) throws OozieClientException;
  }

  private final OozieClient client;

  private Oozie(String url, String user) {
    client =
        new AuthOozieClient(url) {
          // Without Kerberos, Oozie's own gives the system's user, though the files are Hadoop's
          // user's.
          @Override
          protected Authenticator getAuthenticator() {
            return new KerberosAuthenticator() {
              @Override
              protected Authenticator getFallBackAuthenticator() {
                return new PseudoAuthenticator() {
                  @Override
                  protected String getUserName() {
                    return user;
                  }
                };
              }
            };
          }

          // Oozie's own would retry for half a minute and then print a stack trace.
          @Override
          protected HttpURLConnection createRetryableConnection(URL target, String method)
              throws IOException {
            try {
              HttpURLConnection connection = createConnection(target, method);
              connection.setReadTimeout(ANSWER_MILLIS);
              return connection;
            } catch (OozieClientException refused) {
              throw new IOException(refused.getMessage(), refused);
            }
          }
        };
  }

  /** Throws if no server is named, or it does not answer. */
  public static Oozie connect(Settings settings, Configuration cluster) throws IOException {
    String url =
        settings
            .find("meterflow.oozie.url")
            .or(
                () ->
                    Optional.ofNullable(System.getenv("OOZIE_URL"))
                        .filter(given -> !given.isBlank()))
            .or(() -> Optional.ofNullable(cluster.get(Cluster.SANDBOX_OOZIE)))
            .orElseThrow(
                () ->
                    new BadInputException(
                        "No Oozie server is named. Set OOZIE_URL or meterflow.oozie.url, for"
                            + " instance to http://host:11000/oozie."));
    Oozie oozie = new Oozie(url, UserGroupInformation.getCurrentUser().getShortUserName());
    try {
      oozie.asUser(
          server -> {
            server.validateWSVersion();
            return true;
          });
    } catch (OozieClientException silent) {
      throw new IOException(
          "Oozie does not answer at "
              + url
              + " ("
              + silent.getMessage()
              + "). "
              + (ExceptionUtils.indexOfType(silent, SSLException.class) >= 0
                  ? "If Java does not trust its certificate, add -Djavax.net.ssl.trustStore=FILE to"
                      + " METERFLOW_OPTS."
                  : "Check that it runs, and OOZIE_URL or meterflow.oozie.url."),
          silent);
    }
    return oozie;
  }

  public <T> T ask(Call<T> call) throws IOException {
    try {
      return asUser(call);
    } catch (OozieClientException failed) {
      throw new IOException(
          "Oozie at " + client.getOozieUrl() + " says: " + failed.getMessage(), failed);
    }
  }

  /**
   * Left alone, Oozie's client finds no ticket that came from a keytab, and has the server read a
   * job's files as the system's user.
   */
  private <T> T asUser(Call<T> call) throws IOException, OozieClientException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    user.checkTGTAndReloginFromKeytab();
    try {
      return user.doAs(
          (PrivilegedExceptionAction<T>)
              () -> OozieClient.doAs(user.getShortUserName(), () -> call.on(client)));
    } catch (UndeclaredThrowableException wrapped) {
      if (wrapped.getCause() instanceof OozieClientException failed) {
        throw failed;
      }
      throw wrapped;
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  public void tell(Order order) throws IOException {
    ask(
        server -> {
          order.on(server);
          return true;
        });
  }

  /** The properties of a job of the current user's. */
  public static Properties job(Map<String, String> parameters) throws IOException {
    Properties job = new Properties();
    job.putAll(parameters);
    job.setProperty(
        OozieClient.USER_NAME, UserGroupInformation.getCurrentUser().getShortUserName());
    return job;
  }
}
