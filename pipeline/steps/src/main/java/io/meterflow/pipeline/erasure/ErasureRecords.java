package io.meterflow.pipeline.erasure;

import io.meterflow.engine.history.Removals;
import io.meterflow.engine.plan.NamelessPart;
import io.meterflow.meters.Dataset;
import io.meterflow.pipeline.Root;
import io.meterflow.results.report.ReportPage;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.DraftFile;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.store.RemovalRows;
import io.meterflow.tables.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The erasures under the root, so that a store which is filled anew gets them too. The one that is
 * under way also has a journal, which names its subject until all of it is done.
 */
public record ErasureRecords(Root root) {
  /** It takes the place of a report that showed what was erased. */
  static final String NOTICE =
      "<!doctype html><meta charset=utf-8><title>Meterflow</title><p>This page showed data that has"
          + " been erased. Rerun its day for a new one.\n";

  private static final int FORMAT = 1;

  /** All that an erasure will do, worked out before it changes anything. */
  record Journal(
      String asked,
      Subject subject,
      List<String> landingFolders,
      Map<Dataset, RemovalRows.Erasure> erasures) {}

  private Path folder(Dataset dataset) {
    return root.state("erasures/" + dataset.label());
  }

  /** The hashes of all erasures share a file, in an order that says nothing of when each came. */
  private Path hashesFile(Dataset dataset) {
    return new Path(folder(dataset), "hashes");
  }

  private List<Removals.Erased> hashes(Dataset dataset) throws IOException {
    return root.fs().exists(hashesFile(dataset))
        ? read(hashesFile(dataset)).list(Removals.Erased::unpack)
        : List.of();
  }

  private Path journalFile() {
    return root.state("erasures/journal");
  }

  /** Whether an export has lost its report to an erasure. */
  public static boolean tookPageOf(FileSystem fs, Path export) throws IOException {
    Path page = new Path(export, ReportPage.NAME);
    return fs.exists(page) && fs.getFileStatus(page).getLen() == NOTICE.length();
  }

  /** Throws while an erasure is half done, since a run would then count some hours twice. */
  public void requireFinished() throws IOException {
    if (root.fs().exists(journalFile())) {
      throw new BadInputException("An erasure has not finished. Run its 'meterflow erase' again.");
    }
  }

  /** Gives a store the erasures that it lacks. */
  public void restore(Dataset dataset, Settings settings, Configuration conf)
      throws IOException, InterruptedException {
    FileStatus[] files = root.fs().globStatus(new Path(folder(dataset), "[0-9a-f]*"));
    if (files.length > 0) {
      try (Tables tables = Tables.open(conf, TableSettings.from(settings, dataset))) {
        Store store = Store.open(tables);
        Set<String> stored = RemovalRows.ids(store);
        // All hashes go with the first erasure that is missing, since none says whose it is.
        List<Removals.Erased> hashes = hashes(dataset);
        for (FileStatus file : files) {
          String id = file.getPath().getName();
          if (!stored.contains(id)) {
            RemovalRows.save(
                store,
                new RemovalRows.Erasure(
                    id, hashes, read(file.getPath()).list(NamelessPart::unpack)));
            hashes = List.of();
          }
        }
      }
    }
  }

  Optional<Journal> journal() throws IOException {
    if (!root.fs().exists(journalFile())) {
      return Optional.empty();
    }
    Unpacker in = read(journalFile());
    return Optional.of(
        new Journal(
            in.text(),
            Subject.unpack(in),
            in.list(Unpacker::text),
            in
                .list(each -> Map.entry(Dataset.valueOf(in.text()), RemovalRows.Erasure.unpack(in)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))));
  }

  void begin(Journal journal) throws IOException {
    write(
        journalFile(),
        out -> {
          journal.subject.pack(out.text(journal.asked));
          out.list(journal.landingFolders, (folder, packer) -> packer.text(folder))
              .list(
                  journal.erasures.entrySet(),
                  (each, packer) -> each.getValue().pack(packer.text(each.getKey().name())));
        });
  }

  void finish(Journal journal) throws IOException {
    for (Map.Entry<Dataset, RemovalRows.Erasure> each : journal.erasures.entrySet()) {
      RemovalRows.Erasure erasure = each.getValue();
      List<Removals.Erased> hashes =
          Stream.concat(hashes(each.getKey()).stream(), erasure.erased().stream())
              .distinct()
              .sorted(Comparator.comparing(Removals.Erased::hash))
              .toList();
      write(hashesFile(each.getKey()), out -> out.list(hashes, Removals.Erased::pack));
      write(
          new Path(folder(each.getKey()), erasure.id()),
          out -> out.list(erasure.parts(), NamelessPart::pack));
    }
    root.fs().delete(journalFile(), false);
  }

  private Unpacker read(Path file) throws IOException {
    try (InputStream in = root.fs().open(file)) {
      Unpacker packed = new Unpacker(in.readAllBytes());
      if (packed.count() != FORMAT) {
        throw new BadInputException(
            file + " is not of format " + FORMAT + ". Use the version of Meterflow that wrote it.");
      }
      return packed;
    }
  }

  private void write(Path file, Consumer<Packer> contents) throws IOException {
    Packer packed = new Packer().count(FORMAT);
    contents.accept(packed);
    DraftFile.write(root.fs(), file, packed.toByteArray());
  }
}
