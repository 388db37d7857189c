package io.meterflow.readings.members;

import io.meterflow.meters.Group;
import io.meterflow.meters.GroupType;
import io.meterflow.meters.Membership;
import io.meterflow.meters.User;
import io.meterflow.meters.Users;
import io.meterflow.meters.points.Installations;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Codecs;
import io.meterflow.runtime.InputPaths;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.job.CacheFile;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** The groups and users files: read and checked once by the client, and packed for the tasks. */
public final class MemberFiles {
  public static final CacheFile<Membership> MEMBERSHIP =
      new CacheFile<>("groups", MemberFiles::packMembership, MemberFiles::unpackMembership);
  public static final CacheFile<Users> USERS =
      new CacheFile<>("users", MemberFiles::packUsers, MemberFiles::unpackUsers);

  private MemberFiles() {}

  public static Membership groups(
      String path, Settings settings, Configuration conf, Console console) throws IOException {
    TextFile file = find(path, settings, conf);
    Membership membership = GroupsFile.read(file, conf, console);
    List<LookAlikes.Twins> twins = new LookAlikes(membership).twinsAmongMembers();
    if (!twins.isEmpty() && !LookAlikes.areMeant(settings)) {
      List<LookAlikes.Twins> doubtful = twins.stream().filter(pair -> !pair.shareAGroup()).toList();
      if (!doubtful.isEmpty()) {
        throw new BadInputException(
            file.name()
                + " has serials that differ only in letter case or leading zeros: "
                + some(doubtful)
                + ". Spell each serial in one way; if these are different meters, set"
                + " input.members.look-alikes=true.");
      }
      console.warn(
          file.name()
              + " has serials that look alike, and they are taken as different meters: "
              + some(twins)
              + ".");
    }
    return membership;
  }

  private static String some(List<LookAlikes.Twins> twins) {
    return Words.some(twins.stream().map(Object::toString).toList(), twins.size(), 3);
  }

  public static Users users(
      Optional<String> path, Settings settings, Configuration conf, Console console)
      throws IOException {
    return path.isPresent()
        ? UsersFile.read(find(path.get(), settings, conf), conf, console)
        : new Users();
  }

  /** The zone is that of its days. */
  public static Installations meters(
      String path, Optional<ZoneId> zone, Settings settings, Configuration conf)
      throws IOException {
    return MetersFile.read(find(path, settings, conf), zone, conf);
  }

  /** The one file that a path names. */
  public static TextFile find(String path, Settings settings, Configuration conf)
      throws IOException {
    List<FileStatus> files = InputPaths.expand(List.of(path), conf);
    if (files.size() > 1) {
      throw new BadInputException(
          path + " names " + files.size() + " files. Give one file of each kind.");
    }
    Charset encoding =
        settings
            .find("input.members.encoding", Parsers::charset)
            .orElseGet(() -> settings.get("input.encoding", Parsers::charset));
    return TextFile.of(files.get(0), encoding, new Codecs(conf), conf);
  }

  public static void packGroup(Group group, Packer out) {
    out.text(group.type().name())
        .text(group.key())
        .text(group.areaKey())
        .text(group.zone().getId())
        .count(group.members());
  }

  public static Group unpackGroup(Unpacker in) {
    return new Group(
        GroupType.valueOf(in.text()), in.text(), in.text(), ZoneId.of(in.text()), in.smallCount());
  }

  private static void packMembership(Membership membership, Packer out) {
    out.list(membership.groups(), MemberFiles::packGroup)
        .list(
            membership.serials(),
            (serial, packer) -> {
              int[] groups = membership.groupsOf(serial);
              packer.text(serial).count(groups.length);
              for (int group : groups) {
                packer.count(group);
              }
            });
  }

  private static Membership unpackMembership(Unpacker in) {
    List<Group> groups = in.list(MemberFiles::unpackGroup);
    Map<String, int[]> bySerial = new HashMap<>();
    for (int left = in.smallCount(); left > 0; left--) {
      String serial = in.text();
      int[] numbers = new int[in.smallCount()];
      Arrays.setAll(numbers, at -> in.smallCount());
      bySerial.put(serial, numbers);
    }
    return Membership.of(groups, bySerial);
  }

  private static void packUsers(Users users, Packer out) {
    out.list(
        users.serials(),
        (serial, packer) -> {
          User user = users.of(serial);
          packer.text(serial).text(user.key()).text(user.name());
        });
  }

  private static Users unpackUsers(Unpacker in) {
    Users users = new Users();
    for (int left = in.smallCount(); left > 0; left--) {
      users.assign(in.text(), new User(in.text(), in.text()));
    }
    return users;
  }
}
