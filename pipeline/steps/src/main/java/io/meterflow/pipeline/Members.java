package io.meterflow.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.meters.Membership;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A groups file, and perhaps files of users and holidays, as the pipeline keeps them: in UTF-8. */
public record Members(String groups, Optional<String> users, Optional<String> holidays) {

  public static Members in(FileSystem fs, Path folder) throws IOException {
    return new Members(
        new Path(folder, Root.GROUPS).toString(),
        ifThere(fs, new Path(folder, Root.USERS)),
        ifThere(fs, new Path(folder, Root.HOLIDAYS)));
  }

  private static Optional<String> ifThere(FileSystem fs, Path file) throws IOException {
    return fs.exists(file) ? Optional.of(file.toString()) : Optional.empty();
  }

  List<String> files() {
    return Stream.of(Optional.of(groups), users, holidays).flatMap(Optional::stream).toList();
  }

  /** The members that the next run will take. */
  public static Members current(Root root) throws IOException {
    Path groups = root.members(Root.GROUPS);
    if (!root.fs().exists(groups)) {
      throw new BadInputException(
          "There is no " + groups + ". Put it there with 'meterflow stage --groups FILE'.");
    }
    return in(root.fs(), groups.getParent());
  }

  /** The settings with which kept member files are read. */
  public static Settings inUtf8(Settings settings) {
    return settings.with("input.members.encoding", UTF_8.name());
  }

  /**
   * As in the file job, times with no offset are in the groups' zone unless a setting says
   * otherwise.
   */
  public static Settings inZoneOf(Membership groups, Settings settings) {
    return settings.find("meterflow.zone").isPresent()
        ? settings
        : settings.withOption("meterflow.zone", groups.soleZone().map(ZoneId::getId).orElse(null));
  }
}
