package io.meterflow.operations;

import io.meterflow.meters.Membership;
import io.meterflow.meters.Users;
import io.meterflow.meters.pass.Rules;
import io.meterflow.pipeline.Members;
import io.meterflow.pipeline.Root;
import io.meterflow.readings.members.LookAlikes;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.readings.members.RuleSettings;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/**
 * Checks the member files that a run will have after some are staged: the given ones, and else
 * those that are there.
 */
record MemberCheck(
    Root root,
    Optional<String> groups,
    Optional<String> users,
    Optional<String> holidays,
    Settings settings,
    Configuration local,
    Console console) {

  /** By their names on the cluster. */
  Map<String, TextFile> givenFiles() throws IOException {
    Map<String, TextFile> files = new TreeMap<>();
    if (groups.isPresent()) {
      files.put(Root.GROUPS, MemberFiles.find(groups.get(), settings, local));
    }
    if (users.isPresent()) {
      files.put(Root.USERS, MemberFiles.find(users.get(), settings, local));
    }
    if (holidays.isPresent()) {
      files.put(Root.HOLIDAYS, MemberFiles.find(holidays.get(), settings, local));
      RuleSettings.read(settings, holidays, Rules.DEFAULT, local);
    }
    return files;
  }

  /** Throws what a run would. Returns the settings with which it would read a delivery. */
  Settings run() throws IOException {
    Configuration cluster = root.fs().getConf();
    Settings ofKept = Members.inUtf8(settings);
    Members kept = Members.in(root.fs(), root.members(Root.GROUPS).getParent());
    // Readings alone can be staged whatever is wrong with the users that are there.
    Users named =
        users.isEmpty() && groups.isPresent()
            ? MemberFiles.users(kept.users(), ofKept, cluster, console)
            : MemberFiles.users(users, settings, local, console);
    if (groups.isEmpty() && !root.fs().exists(root.members(Root.GROUPS))) {
      return settings;
    }
    Membership membership =
        groups.isPresent()
            ? MemberFiles.groups(groups.get(), settings, local, console)
            : MemberFiles.groups(kept.groups(), ofKept, cluster, console);
    new LookAlikes(membership).refuseMisspeltUsers(named);
    return Members.inZoneOf(membership, settings);
  }
}
