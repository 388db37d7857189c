package io.meterflow.runtime.cluster;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Causes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/** Who a command is to a cluster that asks for Kerberos. */
public final class Kerberos {
  public static final String HOW_TO_LOG_IN =
      "Get a ticket with kinit, or name a keytab and its principal in KRB5KEYTAB and KRB5PRINCIPAL."
          + " HADOOP_CONF_DIR must have the cluster's core-site.xml.";

  private Kerberos() {}

  /** Throws if a service asks for Kerberos by the given key, and there is no ticket or token. */
  public static void requireTicket(String service, String key, Configuration conf) {
    if (!"kerberos".equalsIgnoreCase(conf.getTrimmed(key))) {
      return;
    }
    try {
      UserGroupInformation user = UserGroupInformation.getCurrentUser();
      if (!UserGroupInformation.getLoginUser().hasKerberosCredentials()
          && !user.hasKerberosCredentials()
          && user.getTokens().isEmpty()) {
        throw new BadInputException(
            "%s asks for Kerberos, and %s has no ticket. %s"
                .formatted(service, user.getShortUserName(), HOW_TO_LOG_IN));
      }
    } catch (IOException refused) {
      throw new BadInputException(
          "%s asks for Kerberos, and logging in failed (%s). %s"
              .formatted(service, Causes.of(refused), HOW_TO_LOG_IN),
          refused);
    }
  }

  /** Logs this process in to a secure sandbox, as the user that METERFLOW_SANDBOX_USER names. */
  static synchronized void logIn(SandboxFolder sandbox, Configuration conf) {
    String user = System.getenv().getOrDefault("METERFLOW_SANDBOX_USER", "meterflow");
    Path keytab = sandbox.kerberos().resolve(user + ".keytab");
    if (!Files.exists(keytab)) {
      throw new BadInputException(
          "METERFLOW_SANDBOX_USER is " + user + ". Set it to meterflow, analyst or hadoop.");
    }
    System.setProperty("java.security.krb5.conf", sandbox.krb5Conf().toString());
    try {
      if (!UserGroupInformation.isLoginKeytabBased()) {
        UserGroupInformation.setConfiguration(conf);
        UserGroupInformation.loginUserFromKeytab(
            user.equals("hadoop") ? "hadoop/localhost" : user, keytab.toString());
      }
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
