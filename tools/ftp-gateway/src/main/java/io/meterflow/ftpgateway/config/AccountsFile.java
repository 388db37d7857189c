package io.meterflow.ftpgateway.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.settings.Parsers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.ftpserver.ftplet.Authority;
import org.apache.ftpserver.ftplet.User;
import org.apache.ftpserver.ftplet.UserManager;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.ConcurrentLoginPermission;
import org.apache.ftpserver.usermanager.impl.TransferRatePermission;
import org.apache.ftpserver.usermanager.impl.WritePermission;

/** Lines of ftpserver.user.NAME.KEY=VALUE. */
public final class AccountsFile {
  private static final Pattern KEY =
      Pattern.compile("ftpserver\\.user\\.(.+)\\.([a-z]+)", Pattern.CASE_INSENSITIVE);
  private static final Pattern NEW_NAME = Pattern.compile("[A-Za-z0-9][\\w.@-]{0,63}");
  private static final String PASSWORD = "userpassword";
  private static final String HOME = "homedirectory";
  private static final List<String> KEYS =
      List.of(
          PASSWORD,
          HOME,
          "enableflag",
          "writepermission",
          "maxloginnumber",
          "maxloginperip",
          "idletime",
          "uploadrate",
          "downloadrate",
          "groups");

  private final KeyFile file;
  private final SortedMap<String, User> users = new TreeMap<>();
  private final List<String> warnings = new ArrayList<>();

  private AccountsFile(KeyFile file) {
    this.file = file;
    SortedMap<String, Map<String, String>> byName = new TreeMap<>();
    file.entries().forEach((key, value) -> collect(key, value, byName));
    byName.forEach(this::add);
  }

  public static AccountsFile read(Path path) {
    return new AccountsFile(KeyFile.read(path));
  }

  /** A key that is passed over could leave a user enabled, so none is. */
  private void collect(String key, String value, Map<String, Map<String, String>> byName) {
    Matcher parts = KEY.matcher(key);
    String field = parts.matches() ? parts.group(2).toLowerCase(Locale.ROOT) : "";
    if (!KEYS.contains(field)) {
      throw file.wrong(
          BadInputException.quote(key)
              + " is not ftpserver.user.NAME. and one of "
              + String.join(", ", KEYS));
    }
    String earlier =
        byName.computeIfAbsent(parts.group(1), name -> new HashMap<>()).put(field, value);
    if (earlier != null && !earlier.equals(value)) {
      throw file.wrong(
          BadInputException.quote(key) + " is given in two spellings, with different values");
    }
  }

  private void add(String name, Map<String, String> fields) {
    String password = fields.getOrDefault(PASSWORD, "");
    String home = fields.getOrDefault(HOME, "");
    if (name.equals(UserManager.ANONYMOUS)) {
      warnings.add("The user anonymous cannot log in: the gateway has no anonymous access.");
      return;
    }
    if (password.isEmpty() || home.isEmpty()) {
      warnings.add(
          "The user "
              + name
              + " has no "
              + (home.isEmpty() ? HOME : PASSWORD)
              + ", and cannot log in.");
      return;
    }
    if (!Passwords.isHash(password)) {
      throw file.wrong(
          "the "
              + PASSWORD
              + " of "
              + name
              + " is not a hash. Set it with 'meterflow ftp add-user'");
    }
    Fields values = new Fields(file, name, fields);
    BaseUser user = new BaseUser();
    user.setName(name);
    user.setPassword(password);
    user.setHomeDirectory(file.parse(name + "." + HOME, home, AccountsFile::home));
    user.setEnabled(values.flag("enableflag", true));
    user.setMaxIdleTime(values.number("idletime"));
    List<Authority> rights = new ArrayList<>();
    rights.add(
        new ConcurrentLoginPermission(
            values.number("maxloginnumber"), values.number("maxloginperip")));
    rights.add(
        new TransferRatePermission(values.number("downloadrate"), values.number("uploadrate")));
    if (values.flag("writepermission", false)) {
      rights.add(new WritePermission());
    }
    user.setAuthorities(rights);
    users.put(name, user);
    if (user.getEnabled() && user.getHomeDirectory().equals("/")) {
      warnings.add(
          "The home of "
              + name
              + " is /, so that user reaches all that the gateway's own account can.");
    }
  }

  private record Fields(KeyFile file, String user, Map<String, String> values) {
    boolean flag(String key, boolean absent) {
      return file.parse(
          user + "." + key, values.getOrDefault(key, Boolean.toString(absent)), Parsers::yesOrNo);
    }

    int number(String key) {
      return file.parse(
          user + "." + key,
          values.getOrDefault(key, "0"),
          Parsers.wholeNumber(0, Integer.MAX_VALUE));
    }
  }

  private static String home(String text) {
    if (!text.startsWith("/")
        || !text.matches("[^\\p{Cc}:\\\\]*")
        || List.of(text.split("/")).contains("..")) {
      throw new IllegalArgumentException("give a full path on HDFS, such as /data/pmu");
    }
    return Path.of(text).normalize().toString();
  }

  public SortedMap<String, User> users() {
    return Collections.unmodifiableSortedMap(users);
  }

  public List<String> warnings() {
    List<String> unsalted =
        users.values().stream()
            .filter(user -> Passwords.isUnsalted(user.getPassword()))
            .map(User::getName)
            .toList();
    List<String> all = new ArrayList<>(warnings);
    if (!unsalted.isEmpty()) {
      all.add(
          "Stored as bare MD5, which is quickly cracked: the password of "
              + Words.some(unsalted, unsalted.size(), 5)
              + ". Renew it with 'meterflow ftp add-user --replace'.");
    }
    return all;
  }

  /**
   * Adds a user, or with {@code replace} sets the password, home and write permission of one that
   * is there. All other lines stay.
   */
  public static void write(
      Path path,
      String name,
      String home,
      boolean mayWrite,
      boolean replace,
      Supplier<String> password)
      throws IOException {
    if (!NEW_NAME.matcher(name).matches() || name.equals(UserManager.ANONYMOUS)) {
      throw new BadInputException(
          BadInputException.quote(name)
              + " cannot be a user. Give a name of letters, digits and . _ - @, other than"
              + " anonymous.");
    }
    KeyFile old = Files.exists(path) ? KeyFile.read(path) : new KeyFile(path, "");
    String folder = old.parse("--home", home, AccountsFile::home);
    String keys = "(?i:ftpserver\\.user\\.)" + Pattern.quote(name) + "\\.";
    if (!replace && old.entries().keySet().stream().anyMatch(key -> key.matches(keys + "\\w+"))) {
      throw new BadInputException(
          path + " already has the user " + name + ". Add --replace to change that user.");
    }
    Pattern replaced =
        Pattern.compile(
            "\\s*" + keys + "(?i:userpassword|homedirectory|writepermission)(?:[\\s=:].*)?");
    String prefix = "ftpserver.user." + name + ".";
    Stream<String> added =
        Stream.of(
            "",
            prefix + PASSWORD + "=" + Passwords.hash(password.get()),
            prefix + HOME + "=" + folder,
            prefix + "writepermission=" + mayWrite);
    String text =
        Stream.concat(
                old.text()
                    .stripTrailing()
                    .lines()
                    .filter(line -> !replaced.matcher(line).matches()),
                added)
            .collect(joining("\n", "", "\n"))
            .stripLeading();
    if (text.getBytes(UTF_8).length > KeyFile.MOST_BYTES
        || !new AccountsFile(new KeyFile(path, text)).users.containsKey(name)) {
      throw old.wrong(
          "it would be larger than the limit of 4 MiB, or its last line ends in a backslash");
    }
    save(Files.exists(path) ? path.toRealPath() : path.toAbsolutePath(), text);
  }

  /** A running gateway sees the old file or the new. A new file is for its owner alone. */
  private static void save(Path path, String text) throws IOException {
    Path draft;
    try {
      draft = Files.createTempFile(requireNonNull(path.getParent()), ".users-", "");
    } catch (IOException denied) {
      throw new BadInputException(
          "Cannot write in " + path.getParent() + ". Check the folder and its permissions.",
          denied);
    }
    try {
      if (Files.exists(path)) {
        Files.copy(
            path, draft, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
      }
      Files.writeString(draft, text);
      Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
