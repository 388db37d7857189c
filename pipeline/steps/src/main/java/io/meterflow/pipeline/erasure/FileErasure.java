package io.meterflow.pipeline.erasure;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.meterflow.ingest.Receipt;
import io.meterflow.ingest.ReceiptRemover;
import io.meterflow.meters.Dataset;
import io.meterflow.pipeline.Landing;
import io.meterflow.pipeline.PropertyFiles;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.Workflow;
import io.meterflow.results.report.ReportPage;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.DraftFile;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/** An erasure's work on the files under the root. */
final class FileErasure {
  /** The folders of results and logs. */
  private static final List<String> WALKED =
      List.of("exports", "forecasts", "tables", "state", Workflow.METER_USAGE.label());

  private final Root root;
  private final FileSystem fs;
  private final Subject subject;
  private final Settings settings;
  private final Configuration conf;
  private final ReceiptRemover receipts;
  private final ResultErasure results;
  private final Mentions secrets;
  private final Mentions words;
  private final List<String> report = new ArrayList<>();

  FileErasure(Root root, Subject subject, Settings settings, Configuration conf) {
    this.root = root;
    this.subject = subject;
    this.settings = settings;
    this.conf = conf;
    fs = root.fs();
    receipts = new ReceiptRemover(fs, subject.times());
    results = new ResultErasure(subject, conf);
    secrets = new Mentions(subject.secrets());
    words = new Mentions(subject.words());
  }

  private List<Receipt> allReceipts() throws IOException {
    List<Receipt> all = new ArrayList<>();
    for (Dataset dataset : Dataset.ALL) {
      all.addAll(root.receipts(dataset).all());
    }
    return all;
  }

  /** The landing folders that must go. Throws if one has other readings that are nowhere else. */
  List<String> landingFolders() throws IOException {
    Map<LocalDate, List<Receipt>> byDay =
        allReceipts().stream().collect(Collectors.groupingBy(Receipt::day));
    List<String> folders = new ArrayList<>();
    for (LocalDate day : root.landingDays()) {
      Landing landing = new Landing(root, day);
      List<Receipt> own = byDay.getOrDefault(day, List.of());
      boolean holds = false;
      for (Receipt receipt : own) {
        holds |= !receipt.isMade() && !receipts.filesOf(receipt).isEmpty();
      }
      // Lines that were blank, rejected or of no reading are in no receipt.
      holds =
          holds
              || (!subject.secrets().isEmpty()
                  && anyFile(
                      landing.folder(), file -> !isReplaced(file) && secrets.areInText(fs, file)));
      if (!isTaken(landing, own)
          && (holds || anyFile(landing.folder(), file -> words.mayBeIn(fs, file)))) {
        throw new BadInputException(
            "No run has taken "
                + landing.folder()
                + ", which may hold the meter. Run its day, or remove it, and then erase. Nothing"
                + " was erased.");
      }
      Path replaced = new Path(landing.folder(), Landing.REPLACED);
      if (holds || (fs.exists(replaced) && anyFile(replaced, file -> words.mayBeIn(fs, file)))) {
        folders.add(
            (holds ? landing.folder() : replaced)
                .toString()
                .substring(root.path().toString().length() + 1));
      }
    }
    return folders;
  }

  private static boolean isReplaced(Path file) {
    return file.toString().contains("/" + Landing.REPLACED + "/");
  }

  private boolean isTaken(Landing landing, List<Receipt> own) throws IOException {
    return landing.deliveries(settings).stream()
        .allMatch(
            delivery ->
                own.stream()
                    .anyMatch(receipt -> receipt.fingerprint().equals(delivery.fingerprint())));
  }

  @FunctionalInterface
  private interface FileTest {
    boolean passes(Path file) throws IOException;
  }

  private boolean anyFile(Path folder, FileTest test) throws IOException {
    for (RemoteIterator<LocatedFileStatus> files = fs.listFiles(folder, true); files.hasNext(); ) {
      if (test.passes(files.next().getPath())) {
        return true;
      }
    }
    return false;
  }

  /** Erases, or only looks, and returns the lines of a report. It can be repeated. */
  List<String> run(List<String> landingFolders, boolean dryRun) throws IOException {
    for (Map.Entry<Path, String> file :
        new MemberFileErasure(root, subject, settings, conf).edits().entrySet()) {
      replace(file.getKey(), file.getValue(), "its lines", dryRun);
    }
    for (Receipt receipt : allReceipts()) {
      receipts.filesOf(receipt).forEach(file -> tell(file, "its values"));
      if (!dryRun) {
        receipts.removeFrom(receipt);
      }
    }
    for (String folder : landingFolders) {
      replace(new Path(root.path(), folder), "", "the whole folder", dryRun);
    }
    for (String folder : WALKED) {
      if (fs.exists(new Path(root.path(), folder))) {
        walk(new Path(root.path(), folder), dryRun);
      }
    }
    return report;
  }

  private void walk(Path folder, boolean dryRun) throws IOException {
    boolean anyRows = false;
    for (FileStatus entry : fs.listStatus(folder)) {
      Path path = entry.getPath();
      String name = path.getName();
      if (entry.isDirectory()
          && (name.startsWith(".")
              || name.equals("members")
              || path.equals(root.state("staging")))) {
        // What dead runs left: drafts, and their copies of the member files.
        if (anyFile(path, any -> true)) {
          replace(path, "", "a leftover, whole", dryRun);
        }
      } else if (entry.isDirectory()) {
        walk(path, dryRun);
      } else if (name.endsWith(".csv") || name.endsWith(".parquet")) {
        long rows = results.count(fs, path);
        if (rows > 0 && !anyRows) {
          // The page goes first, or a second try would find no sign that it must.
          dropPage(folder, dryRun);
          anyRows = true;
        }
        if (rows > 0) {
          tell(path, Words.counted(rows, "row"));
          if (!dryRun) {
            results.remove(fs, path);
          }
        }
      } else if (name.equals(ReportPage.NAME)) {
        // It shows a meter's earlier days too.
        if (!anyRows && words.areInText(fs, path)) {
          dropPage(folder, dryRun);
          anyRows = true;
        }
      } else {
        blotOut(path, dryRun);
      }
    }
  }

  private void dropPage(Path folder, boolean dryRun) throws IOException {
    if (fs.exists(new Path(folder, ReportPage.NAME))) {
      replace(new Path(folder, ReportPage.NAME), ErasureRecords.NOTICE, "the whole page", dryRun);
    }
  }

  /** For summaries, logs and notes. Only their prose changes, since a serial can be a number. */
  private void blotOut(Path file, boolean dryRun) throws IOException {
    String folder = file.getParent().getName();
    boolean isLog = file.getName().endsWith(".log");
    boolean isSummary = file.getName().equals("summary.json");
    if (isLog || isSummary) {
      String text;
      try (InputStream in = fs.open(file)) {
        text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      }
      String blotted = isLog ? secrets.blotOut(text) : blotOutOfSummary(text);
      if (!blotted.equals(text)) {
        replace(file, blotted, "its name", dryRun);
      }
    } else if (folder.equals("days") || file.getName().startsWith("refus")) {
      SortedMap<String, String> values = PropertyFiles.read(fs, file);
      Map<String, String> blotted = new TreeMap<>(values);
      blotted.replaceAll(
          (key, value) ->
              folder.equals("days") && !key.equals("note") ? value : secrets.blotOut(value));
      if (!blotted.equals(values)) {
        tell(file, "its name");
        if (!dryRun) {
          PropertyFiles.write(fs, file, blotted, "Rewritten by an erasure");
        }
      }
    }
  }

  private String blotOutOfSummary(String text) throws IOException {
    JsonNode before = new ObjectMapper().readTree(text);
    ObjectNode after = before.deepCopy();
    ArrayNode warnings = after.putArray("warnings");
    before.path("warnings").forEach(warning -> warnings.add(secrets.blotOut(warning.asText())));
    return after.equals(before) ? text : after.toPrettyString() + "\n";
  }

  /** With no text, it deletes the file or folder. */
  private void replace(Path path, String text, String what, boolean dryRun) throws IOException {
    tell(path, what);
    if (!dryRun && text.isEmpty()) {
      fs.delete(path, true);
    } else if (!dryRun) {
      DraftFile.write(fs, path, text.getBytes(StandardCharsets.UTF_8));
    }
  }

  private void tell(Path path, String what) {
    report.add(path.toUri().getPath() + ": " + what);
  }
}
