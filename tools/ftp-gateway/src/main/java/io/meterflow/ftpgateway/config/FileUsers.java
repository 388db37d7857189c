package io.meterflow.ftpgateway.config;

import io.meterflow.runtime.BadInputException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.ftpserver.ftplet.Authentication;
import org.apache.ftpserver.ftplet.AuthenticationFailedException;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.ftplet.User;
import org.apache.ftpserver.ftplet.UserManager;
import org.apache.ftpserver.usermanager.UsernamePasswordAuthentication;
import org.jspecify.annotations.Nullable;

/**
 * The users, read at each login so that a change needs no restart. While the file is faulty, there
 * are none.
 */
public final class FileUsers implements UserManager {
  private final Path file;
  private final Consumer<String> warnings;
  private final AtomicReference<String> lastFault = new AtomicReference<>("");

  public FileUsers(Path file, Consumer<String> warnings) {
    this.file = file;
    this.warnings = warnings;
  }

  private Map<String, User> users() {
    try {
      Map<String, User> users = AccountsFile.read(file).users();
      lastFault.set("");
      return users;
    } catch (BadInputException faulty) {
      String fault = faulty.getMessage() + " Nobody can log in until that is mended.";
      if (!fault.equals(lastFault.getAndSet(fault))) {
        warnings.accept(fault);
      }
      return Map.of();
    }
  }

  @Override
  public User authenticate(Authentication attempt) throws AuthenticationFailedException {
    if (attempt instanceof UsernamePasswordAuthentication login && login.getPassword() != null) {
      User user = getUserByName(login.getUsername());
      if (Passwords.matches(login.getPassword(), user == null ? Passwords.NONE : user.getPassword())
          && user != null
          && user.getEnabled()) {
        return user;
      }
    }
    throw new AuthenticationFailedException("Wrong name or password");
  }

  @Override
  public @Nullable User getUserByName(String name) {
    return users().get(name);
  }

  @Override
  public String[] getAllUserNames() {
    return users().keySet().toArray(String[]::new);
  }

  @Override
  public boolean doesExist(String name) {
    return users().containsKey(name);
  }

  @Override
  public void delete(String name) throws FtpException {
    throw new FtpException("Users are changed in their file");
  }

  @Override
  public void save(User user) throws FtpException {
    throw new FtpException("Users are changed in their file");
  }

  @Override
  public String getAdminName() {
    return "";
  }

  @Override
  public boolean isAdmin(String name) {
    return false;
  }
}
