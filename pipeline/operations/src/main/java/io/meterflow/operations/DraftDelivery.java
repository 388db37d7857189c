package io.meterflow.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.pipeline.Landing;
import io.meterflow.pipeline.PropertyFiles;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.Workflow;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.Background;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.NaturalOrder;
import io.meterflow.runtime.Permissions;
import io.meterflow.runtime.Renames;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.WorkingFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Uploads member files and a day's files beside their places, and then renames them into place. */
final class DraftDelivery implements AutoCloseable {

  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Root root;
  private final FileSystem fs;
  private final Path draft;
  private final WorkingFolder working;
  private final List<String> members = new ArrayList<>();
  private final List<String> parts = new ArrayList<>();

  DraftDelivery(Root root) throws IOException {
    this.root = root;
    fs = root.fs();
    root.create();
    working = WorkingFolder.draft(fs, root.state("staging"));
    draft = working.path();
  }

  void addMembers(String name, TextFile file, Configuration conf) throws IOException {
    try (Reader in = file.open(conf, 0, file.length());
        Writer out = new OutputStreamWriter(fs.create(new Path(draft, name)), UTF_8)) {
      in.transferTo(out);
    }
    members.add(name);
  }

  /** Uploads the files of a subfolder of the day's, with the settings to read them by. */
  void addFiles(
      String part, List<FileStatus> files, Map<String, String> settings, Configuration conf)
      throws IOException, InterruptedException {
    Path folder = new Path(draft, part);
    List<String> names = names(files);
    Background.map(
        IntStream.range(0, files.size()).boxed().toList(),
        at -> copy(files.get(at), UserPaths.child(folder, names.get(at)), conf));
    if (!settings.isEmpty()) {
      PropertyFiles.write(
          fs, new Path(folder, Landing.SETTINGS), settings, "How these files are read");
    }
    parts.add(part);
  }

  /**
   * Names that HDFS takes and a run does not pass over. Where their order is not the given one,
   * each gets a numbered folder.
   */
  private static List<String> names(List<FileStatus> files) {
    List<String> names =
        files.stream()
            .map(file -> file.getPath().getName().replace(':', '-').replaceFirst("^[._]", "-"))
            .toList();
    return names.equals(names.stream().distinct().sorted(NaturalOrder::compare).toList())
        ? names
        : IntStream.range(0, names.size())
            .mapToObj(at -> String.format(Locale.ROOT, "%06d/%s", at + 1, names.get(at)))
            .toList();
  }

  private Path copy(FileStatus checked, Path target, Configuration conf) throws IOException {
    FileSystem source = checked.getPath().getFileSystem(conf);
    try (InputStream in = source.open(checked.getPath());
        OutputStream out = fs.create(target)) {
      if (in.transferTo(out) != checked.getLen()
          || source.getFileStatus(checked.getPath()).getModificationTime()
              != checked.getModificationTime()) {
        throw new BadInputException(
            UserPaths.show(checked.getPath())
                + " changed while it was staged. Stage it when it is complete.");
      }
    }
    return target;
  }

  void publishMembers() throws IOException {
    for (String name : members) {
      Path target = root.members(name);
      fs.mkdirs(target.getParent());
      Permissions.keep(fs, target, new Path(draft, name));
      Renames.replace(fs, new Path(draft, name), target);
    }
  }

  /** Returns the folder to which earlier files of the day were moved, if there were any. */
  Optional<Path> publishFiles(Landing landing) throws IOException {
    Path replaced =
        new Path(landing.folder(), Landing.REPLACED + "/" + MOMENT.format(Instant.now()));
    fs.mkdirs(landing.folder());
    fs.delete(landing.flag(), false);
    for (String part : parts) {
      Path target = new Path(landing.folder(), part);
      if (fs.exists(target)) {
        Permissions.keep(fs, target, new Path(draft, part));
        fs.mkdirs(replaced);
        Renames.move(fs, target, new Path(replaced, part));
      }
      Renames.move(fs, new Path(draft, part), target);
    }
    fs.create(landing.flag()).close();
    if (root.workflow() == Workflow.METER_DAILY) {
      fs.create(new Path(root.stagedMarks(), landing.day().toString())).close();
    }
    return fs.exists(replaced) ? Optional.of(replaced) : Optional.empty();
  }

  @Override
  public void close() {
    working.close();
  }
}
