package io.meterflow.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.meters.TimeSet;
import io.meterflow.meters.Units;
import io.meterflow.runtime.DraftFile;
import io.meterflow.runtime.Renames;
import io.meterflow.runtime.WorkingFolder;
import io.meterflow.runtime.command.Console;
import io.meterflow.tables.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The folder that keeps a dataset's receipts. */
public final class Receipts {

  private final FileSystem fs;
  private final Path folder;

  public Receipts(FileSystem fs, Path folder) {
    this.fs = fs;
    this.folder = folder;
  }

  /** Every receipt, the winning editions last. */
  public List<Receipt> all() throws IOException {
    return fs.exists(folder)
        ? Stream.of(fs.listStatus(folder))
            .flatMap(entry -> Receipt.at(fs, entry.getPath()).stream())
            .sorted(Comparator.comparing(Receipt::edition))
            .toList()
        : List.of();
  }

  /** Each day's latest receipt. */
  public SortedMap<LocalDate, Receipt> latest() throws IOException {
    SortedMap<LocalDate, Receipt> latest = new TreeMap<>();
    all().forEach(receipt -> latest.put(receipt.edition().day(), receipt));
    return latest;
  }

  public boolean anyPending() throws IOException {
    return all().stream().anyMatch(Receipt::isPending);
  }

  /**
   * Reads a delivery, and adds its receipt as pending. Bad input leaves none.
   *
   * @param seenAt the file system's time before the delivery's files were listed
   */
  public void add(Delivery delivery, long seenAt, Configuration conf, Console console)
      throws IOException, InterruptedException {
    Edition edition = new Edition(delivery.day(), seenAt);
    try (WorkingFolder draft = WorkingFolder.draft(fs, folder)) {
      DeliveryJob.read(delivery, edition, Optional.of(draft.path()), conf, console);
      place(draft, new Receipt(fs, folder, edition, delivery.fingerprint(), true));
    }
  }

  /** Adds a receipt with no values, which withdraws the day's earlier one. */
  public void addEmpty(LocalDate day, long seenAt, String fingerprint) throws IOException {
    try (WorkingFolder draft = WorkingFolder.draft(fs, folder)) {
      fs.mkdirs(new Path(draft.path(), Receipt.PARTS));
      new ReceiptFormat.Contents(ReceiptFormat.FORMAT, 0, new TimeSet(), Units.NONE)
          .write(fs, draft.path());
      place(draft, new Receipt(fs, folder, new Edition(day, seenAt), fingerprint, true));
    }
  }

  private void place(WorkingFolder draft, Receipt receipt) throws IOException {
    draft.commit(() -> Renames.move(fs, draft.path(), receipt.folder()));
  }

  /**
   * Makes every receipt pending unless the store has the commit that last took any. It may be
   * another store, or have been emptied, or restored from an older backup.
   */
  void aimAt(Store store) throws IOException {
    if (fs.exists(note())) {
      try (InputStream in = fs.open(note())) {
        String noted = new String(in.readAllBytes(), UTF_8);
        if (store.commits().commits().stream()
            .anyMatch(commit -> noted.equals(store.name() + " " + commit.stamp()))) {
          return;
        }
      }
    }
    for (Receipt receipt : all()) {
      receipt.setPending(true);
    }
  }

  /** Notes that the store's latest commit has every receipt. */
  void noteStored(Store store) throws IOException {
    DraftFile.write(fs, note(), (store.name() + " " + store.commits().latest()).getBytes(UTF_8));
  }

  private Path note() {
    return new Path(folder, "_table");
  }

  /** In one step, so that a crash leaves no half of it to be read. */
  public void remove(Receipt receipt) throws IOException {
    try (WorkingFolder bin = WorkingFolder.draft(fs, folder)) {
      Renames.move(fs, receipt.folder(), new Path(bin.path(), "receipt"));
    }
  }
}
